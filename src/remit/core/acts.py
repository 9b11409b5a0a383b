"""What a clause of a message can do. training/LABELS.md defines each act."""

from typing import Literal, get_args

Speaker = Literal["agent", "user"]
AgentAct = Literal[
    "propose", "choose", "inverted", "offer", "plan", "ask", "direct", "done", "imply", "fail", "deny", "check", "pass"
]
UserAct = Literal[
    "agree", "decline", "condition", "correct", "pick", "instruct", "forbid", "standing", "question", "did"
]

ACTS: dict[Speaker, tuple[str, ...]] = {"agent": get_args(AgentAct), "user": get_args(UserAct)}
NO_ACT = "none"
