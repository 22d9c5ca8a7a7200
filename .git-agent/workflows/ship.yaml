description: Lint, test, commit, push
inputs: [message]
steps:
  - script: verify
  - tool: commit_changes
    args: {message: "${message}"}
  - tool: push
