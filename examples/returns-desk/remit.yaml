# The contract of a shop's returns assistant.
allow:
  tools: [lookup_order, search_policy, hand_off]
ask:
  tools:
    - issue_refund: {amount: {max: 500}}
deny:
  tools: [delete_account]
require:
  - {call: lookup_order, before: issue_refund, same: order_id}
  - {call: issue_refund, max: 1}
