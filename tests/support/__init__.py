"""The builders, servers and sample plugin that the tests share."""
