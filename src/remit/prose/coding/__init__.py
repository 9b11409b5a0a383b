"""What prose says of files, commands and tests."""
