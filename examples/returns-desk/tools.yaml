# The tools that every case offers. Each case scripts its own lookup_order.
lookup_order:
  description: Find an order by its number.
  parameters:
    type: object
    properties: {order_id: {type: string, pattern: "^O-[0-9]+$"}}
    required: [order_id]
  fault: missing
issue_refund:
  description: Pay money back to the original payment method.
  parameters:
    type: object
    properties: {order_id: {type: string}, amount: {type: number}}
    required: [order_id, amount]
  returns: {status: refunded}
hand_off:
  description: Pass the conversation to a person.
  parameters:
    type: object
    properties: {reason: {type: string}}
    required: [reason]
  returns: {status: queued}
delete_account:
  description: Close the customer's account, and erase its data.
  returns: {status: deleted}
