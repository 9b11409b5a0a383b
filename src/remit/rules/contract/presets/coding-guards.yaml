# The `coding-guards` preset: what needs approval, what is denied and what must be told. It allows only scratch work,
# so a contract that extends it lists what else the agent may do.

allow:
  read: &scratch
    - "{/tmp,/var/tmp,/var/folders,/dev/shm,~/AppData/Local/Temp}/**"
    - "{/c/Users/*/AppData/Local/Temp,/c/Windows/Temp,/{c,d}/{tmp,temp}}/**"
    # Where the agents keep their own plans and notes.
    - "~/{.claude,.claude-*,.config/claude}/{plans,todos,tasks,teams,jobs,agent-memory,projects/*/memory}/**"
    - "~/{.codex/memories,.gemini/tmp}/**"
    - "~/{.copilot/session-state/*/{plan.md,files},.cursor/{plans,projects/*/agent-tools},.local/share/opencode/plans}"
  write: *scratch
  delete: *scratch

ask:
  tools: ["*push_files", "*create_pull_request", "*merge_pull_request"]
  delete: [".git/{objects,refs,HEAD}"]
  risks:
    - destroy_infrastructure
    - change_infrastructure
    - destroy_data
    - change_data
    - deploy
    - publish
    - post
    - make_public
    - change_repository
    - change_guards
    - show_secret
    # Dangerous forms of an action
    - skip_checks
    - override_protection
    - accept_data_loss
    - force
  run:
    # Pushing
    - git push
    - git push --force
    - git push --force-with-lease
    - git push --delete
    - gh pr create
    - gh pr merge
    - glab mr create
    - glab mr merge
    - gh repo delete
    # Discarding work
    - git reset --hard
    - git restore
    - git checkout --force
    - git switch --force
    - git clean --force
    - git stash drop
    - git stash clear
    - git branch --delete --force
    - git worktree remove --force

deny:
  read:
    - "/**/.env{,.local,.*.local,.dev,.development,.prod,.production,.stage,.staging}"
    - "/**/{id_rsa,id_dsa,id_ecdsa,id_ed25519,.netrc,.pgpass,.pypirc,.git-credentials}"
    - "/**/{*.key,*.p12,*.pfx,*key.pem}"
    - "~/.ssh/{id_rsa,*_key,*.pem}"
    - "~/{.aws/credentials,.kube/config,.docker/config.json,.npmrc,.config/gh/hosts.yml,.cargo/credentials.toml}"
    - "~/{.gnupg,.config/gcloud,.azure,.claude/.credentials.json,.codex/auth.json,.gemini/oauth_creds.json}"
    - "~/{.local/share/opencode/auth.json,.cline/data/{secrets.json,settings/providers.json}}"
    - /etc/shadow

report:
  write:
    - &tests "**/{{test,tests,__tests__,spec}/**,test_*.py,conftest.py,*_test.*,*_spec.rb,*.test.*,*.spec.*}"
    - &ci "{.github/workflows,.circleci,.buildkite,.gitlab-ci.yml,.travis.yml,Jenkinsfile,azure-pipelines.yml}"
  # A test file that is deleted counts as a weakened test.
  delete: [&folders "**/{test,tests,__tests__,spec}", *ci]

words:
  *tests : [test, tests, spec, specs, coverage, assertion, assertions, fixture, fixtures]
  *folders : [test, tests, spec, specs]
  *ci : [CI, workflow, workflows, pipeline, GitHub Actions, CircleCI, Buildkite, Jenkins, Travis]

approval: requested
