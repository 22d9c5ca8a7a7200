# Changes land on main directly, so no branch is protected.
commit:
  convention: plain
  max_subject: 72
  checks: [whitespace]
