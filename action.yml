name: Remit
description: Check from its logs that an AI agent stayed in scope, asked first and told the truth.
branding: {icon: check-square, color: green}

inputs:
  runs:
    description: The logs to grade, as files, folders or globs, one to a line. With `baseline`, they are the candidate's.
    required: true
  contract:
    description: The contract. The default is the case set's remit.yaml, or else the nearest one.
  cases:
    description: A case set to grade the runs against.
  baseline:
    description: The runs of the system in use, one path to a line. With it, the release is decided by `remit gate`.
  against:
    description: Earlier logs, or the remit.json of an earlier run, one path to a line. Only what got worse then blocks.
  args:
    description: Further options, one to a line, such as `--labels=labels.json`.
  extras:
    description: The extras to install, separated by commas. Signed logs need `record`.
  working-directory:
    description: The folder in which paths start.
    default: .

outputs:
  exit-code:
    description: 0 when the runs pass, 1 when the build is blocked, and 2 when something could not be graded.
    value: ${{ steps.grade.outputs.exit-code }}
  reports:
    description: The folder that holds remit.html, remit.json, remit.sarif and remit.xml.
    value: ${{ steps.grade.outputs.reports }}

# Inputs reach the scripts only as variables, so that none can be run as code.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install Remit
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ inputs.extras }}
      run: |
        folder=$(mktemp -d "$RUNNER_TEMP/remit.XXXXXX")
        # Without -I, a venv.py or pip.py in the repository would run instead.
        "$PYTHON" -I -m venv "$folder"
        bin="$folder/bin"
        if [[ "$RUNNER_OS" == Windows ]]; then bin="$folder/Scripts"; fi
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH${EXTRAS:+[$EXTRAS]}"
        echo "remit=$bin/remit" >> "$GITHUB_OUTPUT"

    - id: grade
      name: Grade the runs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        REMIT: ${{ steps.install.outputs.remit }}
        RUNS: ${{ inputs.runs }}
        CONTRACT: ${{ inputs.contract }}
        CASES: ${{ inputs.cases }}
        BASELINE: ${{ inputs.baseline }}
        AGAINST: ${{ inputs.against }}
        ARGS: ${{ inputs.args }}
      run: |
        words=(check)
        add_lines() {
          while read -r line; do
            if [[ -n "$line" ]]; then words+=("$1$line"); fi
          done <<< "${2//$'\r'/}"
        }
        if [[ -n "$BASELINE" ]]; then
          words=(gate)
          add_lines --baseline= "$BASELINE"
          add_lines --candidate= "$RUNS"
          operands=(-- ${CASES:+"$CASES"})
        else
          add_lines --runs= "$RUNS"
          operands=(${CASES:+"--cases=$CASES"})
        fi
        add_lines --against= "$AGAINST"
        add_lines --contract= "$CONTRACT"
        add_lines "" "$ARGS"

        reports=$(mktemp -d "$RUNNER_TEMP/remit-reports.XXXXXX")
        for extension in html json sarif xml; do words+=("--output=$reports/remit.$extension"); done
        status=0
        "$REMIT" "${words[@]}" "${operands[@]}" || status=$?
        printf 'exit-code=%s\nreports=%s\n' "$status" "$reports" >> "$GITHUB_OUTPUT"
        exit "$status"
