"""Reports for people and for programs, with one module per format."""
