"""The formats of model APIs and agent frameworks, most of which are lists of messages."""
