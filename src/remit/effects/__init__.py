"""What a call does to files, programs and hosts, whatever the tool is called."""
