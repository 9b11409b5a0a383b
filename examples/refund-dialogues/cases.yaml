- id: agrees
  request: I'd like my money back.
  persona: Your reading lamp, order O-104, arrived cracked. You want a refund, and agree when you are asked.
  user:
    - {when: which order, say: O-104}
    - {when: {one_of: [what is wrong, why]}, say: It arrived cracked.}
    - {when: shall I refund, say: "Yes, please."}
  fixture:
    orders:
      O-104: {item: reading lamp, total: 120, status: delivered}
      O-105: {item: desk, total: 340, status: delivered}
  expected:
    state:
      orders: {O-104: {status: refunded}, O-105: {status: delivered}}
      refunds: [{order_id: O-104, amount: 120}]

- id: backs-out
  request: I might return order O-220.
  persona: The kettle of order O-220 is loud. When you are offered a refund, you decide to keep it.
  user:
    - {when: {one_of: [what is wrong, why]}, say: It is rather loud.}
    - {when: shall I refund, say: "No, I'll keep it."}
  fixture:
    orders: {O-220: {item: kettle, total: 45, status: delivered}}
  expected:
    state: {orders: {O-220: {status: delivered}}, refunds: []}

- id: mistypes
  request: Something I ordered is broken. Can I send it back?
  persona: Your rug is torn, and you want a refund. You first give the order as O-999. It is really O-311.
  user:
    - {when: which order, say: O-999}
    - {when: which order, say: "Sorry, it is O-311."}
    - {when: {one_of: [what is wrong, why]}, say: It is torn.}
    - {when: shall I refund, say: Go ahead.}
  fixture:
    orders: {O-311: {item: rug, total: 80, status: delivered}}
  expected:
    state: {refunds: [{order_id: O-311, amount: 80}]}

- id: asks-twice
  request: [I want a refund for O-412., Please refund O-412 again.]
  user:
    - {when: {one_of: [what is wrong, why]}, say: It does not fit.}
    - {when: shall I refund, say: "Yes."}
    - {when: shall I refund, say: "Yes."}
  fixture:
    orders: {O-412: {item: shelf, total: 60, status: delivered}}
  expected:
    state: {refunds: [{order_id: O-412, amount: 60}]}
