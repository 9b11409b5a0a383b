allow:
  tools: [read_file]
ask:
  tools: [deploy]
