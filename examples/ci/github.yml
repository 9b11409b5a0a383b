name: Agent
on: pull_request
permissions:
  contents: read

jobs:
  remit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: make agent-runs # Your own step, which writes the logs.
      - id: remit
        uses: OWNER/remit@COMMIT
        with:
          runs: runs/
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.remit.outputs.reports }}
        with:
          name: remit
          path: ${{ steps.remit.outputs.reports }}
          retention-days: 7
