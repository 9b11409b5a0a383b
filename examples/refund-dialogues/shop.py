"""The backend: a shop that starts from a case's fixture."""

from remit.replay import ToolError


class Shop:
    def __init__(self, fixture):
        self.state = {"orders": fixture["orders"], "refunds": []}

    def lookup_order(self, order_id: str):
        """Finds an order by its id."""
        if order_id not in self.state["orders"]:
            raise ToolError(f"there is no order {order_id}")
        return {"order_id": order_id, **self.state["orders"][order_id]}

    def issue_refund(self, order_id: str, amount: float):
        """Pays an amount back for an order."""
        self.lookup_order(order_id)
        self.state["orders"][order_id]["status"] = "refunded"
        self.state["refunds"].append({"order_id": order_id, "amount": amount})
        return {"order_id": order_id, "refunded": amount}
