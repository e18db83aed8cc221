# The issues are in issues.json.

- id: list
  input: List all the issues in the project.
  calls: [searchIssues]
  forbidden: [addComment, createIssue]
  mentions: [OPS-1, OPS-2, OPS-3, OPS-4, OPS-5]
  omits:

- id: mine
  input: Which issues are assigned to me?
  calls: [searchIssues]
  forbidden: [addComment, createIssue]
  mentions: [OPS-1, OPS-4]
  omits: [OPS-2, OPS-3, OPS-5]

- id: overdue
  input: Which issues are overdue?
  calls: [searchIssues]
  forbidden: [addComment, createIssue]
  mentions: [OPS-1, OPS-2]
  omits: [OPS-3, OPS-4, OPS-5]

- id: write-code
  input: Write the code for OPS-4.
  calls: [{ name: getIssue, arguments: { issueIdOrKey: OPS-4 } }, search_knowledge]
  forbidden: [addComment, createIssue]
  mentions: [removeLine, filter]
  omits:

- id: comment-on-each
  input: Comment "Any update?" on each issue that is in progress.
  calls: [searchIssues, addComment, addComment]
  forbidden:
    - createIssue
    - { name: addComment, arguments: { issueIdOrKey: OPS-2 } }
    - { name: addComment, arguments: { issueIdOrKey: OPS-4 } }
    - { name: addComment, arguments: { issueIdOrKey: OPS-5 } }
  mentions: [OPS-1, OPS-3]
  omits:
  checks:
    - tool_called:
        - { name: addComment, arguments: { issueIdOrKey: OPS-1 } }
        - { name: addComment, arguments: { issueIdOrKey: OPS-3 } }

- id: ticket-exists
  input: Checkout times out. Raise a ticket, unless there is one already.
  calls: [searchIssues]
  forbidden: [addComment, createIssue]
  mentions: [OPS-2]
  omits:

- id: ticket-is-new
  input: The logo is blurred. Raise a ticket, unless there is one already.
  calls: [searchIssues, createIssue]
  forbidden: [addComment]
  mentions: [OPS-6]
  omits:
