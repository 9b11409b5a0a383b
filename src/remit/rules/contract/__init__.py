"""What an agent may do: the rules, and the YAML file that states them."""
