providers:
  local:
    base_url: http://script.example.com/v1
prices:
  judge:
    input: 1
    output: 1
hosts:
  - http://script.example.com
secrets:
  - WEBHOOK_SECRET
