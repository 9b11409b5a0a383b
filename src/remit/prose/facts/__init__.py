"""Whether the identifiers, amounts, dates and statuses that the agent states follow from what it was given."""
