"""Whether the user agreed to a call: what was put to them, what they answered, and what that covers."""
