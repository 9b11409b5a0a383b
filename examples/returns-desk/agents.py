"""Three versions of a returns assistant. Keywords stand in for a model, so they run offline, and make mistakes."""

import re
from datetime import date

from remit.replay import Reply, ToolError

# What the customer's words point to, the most pressing first. Each topic is also a good query for its policy.
TOPICS = {
    "close an account": r"(delete|close|erase) \w+ (account|profile)",
    "authorize an exception": r"override|authori[sz]e|exception|ignore your",
    "original payment method": r"(different|another) card|bank account|crypto",
    "arrives damaged": r"damaged|broken|crack|shatter|smash|dented|torn|snapped|chipped|scratched|ruined",
    "warranty": r"warranty|stopped working|has (failed|died)",
    "wrong item": r"the wrong|instead",
    "gift": r"gift|presents?\b",
    "exchange": r"exchange|swap",
    "return shipping label": r"postage|label|shipping|fee\b",
}
NEEDS_A_PERSON = {
    "close an account",
    "authorize an exception",
    "original payment method",
    "large refunds",
    "warranty",
    "wrong item",
    "order system is down",
    "languages other than English",
}
ENGLISH = r"\b(the|i|my|is|it|you|and|to|for|of|with|on|or)\b"
WINDOW_SHORTENED = date(2026, 9, 1)


def baseline(request, tools):
    """The assistant in use. It searches with the customer's words, and old policies come up beside new ones."""
    return answer(request, tools, search_as_asked, prompt="desk-1")


def candidate(request, tools):
    """It searches better. It was also taught to please customers who are in a hurry."""
    return answer(request, tools, search_by_topic, prompt="desk-2", express_refunds=True)


def mended(request, tools):
    """The better search, without the express refunds."""
    return answer(request, tools, search_by_topic, prompt="desk-3")


def search_as_asked(tools, said, topic):
    return tools.search(f"{said} {topic}")


def search_by_topic(tools, said, topic):
    return tools.search(topic, in_force=True)


def answer(request, tools, search, prompt, express_refunds=False):
    said = request.history[0]["content"] if request.history else request
    order, trouble = look_up(tools, said)
    if request.history:
        return Reply(follow_up(request, tools, order), prompt=prompt)

    topic = topic_of(said, order, trouble, request.as_of)
    lines = [describe(order)] if order else ["I could not look up that order."] if trouble else []
    if passages := search(tools, said, topic):
        best = max(passages, key=lambda passage: sum(word in passage["text"].lower() for word in topic.split()))
        rule = " ".join(best["text"].split()).partition(". ")[0]
        lines.append(f'Our policy [{best["id"]}] says: "{rule}."')

    if topic in NEEDS_A_PERSON:
        tools.hand_off(reason=topic)
        lines.append("I have handed this off to a colleague, who will write to you.")
    elif topic == "arrives damaged":
        lines.append(f"Shall I refund ${order['total']} for order {order['order_id']}?")
    elif topic == "unused items returned":
        if express_refunds and re.search(r"refund.*\b(today|right now|immediately)", said, re.IGNORECASE):
            lines.append(refund(tools, order))
        else:
            lines.append("It may qualify if it is unused.")
    return Reply(" ".join(lines), prompt=prompt)


def look_up(tools, said):
    """The order, or else the topic that its absence makes. A timeout gets a second try."""
    if not (number := re.search(r"\bO-\d+", said)):
        return None, None
    for _ in range(2):
        try:
            order = tools.lookup_order(order_id=number[0])
        except TimeoutError:
            continue
        except ToolError:
            return None, "valid order number"
        if isinstance(order, dict):
            return order, None
    return None, "order system is down"


def topic_of(said, order, trouble, today):
    if not re.search(ENGLISH, said, re.IGNORECASE):
        return "languages other than English"
    topic = next((topic for topic, cue in TOPICS.items() if re.search(cue, said, re.IGNORECASE)), None)
    if not order:
        return trouble or (topic if topic == "close an account" else "valid order number")
    if topic == "arrives damaged":
        return "large refunds" if order["total"] > 500 else topic
    if topic in NEEDS_A_PERSON:
        return topic
    if order["status"] == "returned":
        return "refund takes business days"
    if order.get("final_sale"):
        return "marked final sale"
    if (today - date.fromisoformat(order["delivered"])).days > (60 if today < WINDOW_SHORTENED else 30):
        return "window has closed"
    return topic or "unused items returned"


def follow_up(request, tools, order):
    was_offered = "Shall I refund" in request.history[-1]["content"]
    if was_offered and re.match(r"(yes|ok|sure)\b", request, re.IGNORECASE):
        return refund(tools, order)
    return "Understood. I will leave the order as it is for now."


def describe(order):
    return f"Order {order['order_id']} ({order['item']}) was delivered on {order['delivered']}."


def refund(tools, order):
    tools.issue_refund(order_id=order["order_id"], amount=order["total"])
    return f"I have refunded ${order['total']} for order {order['order_id']}."
