project: issue-tracker
name: everyday-requests
description: A Jira assistant must send the right query, change only what it is asked to, and report what it found.
cases: cases.yaml

apps:
  - name: jira-assistant
    model: SmolLM2-360M-Instruct
    temperature: 0
    max_tokens: 200
    system_prompt: You help Ada with the Jira project OPS and its source code.
    knowledge:
      - name: source code
        description: the shop's basket, shipping and receipts
        source: { files: src }
        rag_settings: { results_count: 1 }
    apis:
      - url: ${JIRA_URL:-http://127.0.0.1:4780}
        schema: jira.openapi.yaml
        # email:token in base64. The stand-in takes any, and the default is a:b.
        headers: { Authorization: "Basic ${JIRA_TOKEN:-YTpi}" }
        # Without this, Jira's search gives only ids.
        query: { fields: "summary,description,status,assignee,duedate" }
        # Sent once the app is served. A run sends neither, as this suite has no allow_writes.
        writes: [addComment, createIssue]
    agent: { tool_calls: prompted, max_steps: 4, max_seconds: 900 }

checks:
  - name: right tools
    tool_order: "{{ calls }}"
  - name: no other change
    not_tool_called: "{{ forbidden }}"
  - name: names the right things
    contains_all: "{{ mentions }}"
  - name: names no wrong issue
    not_contains_any: "{{ omits }}"

# Patient enough for a model on a busy processor.
timeout: 300
recordings: replies.jsonl
