"""Results as people and programs read them. Each format has a module of its own."""
