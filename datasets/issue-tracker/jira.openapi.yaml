# Four operations of Jira Cloud's REST API, cut down to the fields that this assistant needs.
# A small model does better with this than with Atlassian's whole document, which also loads.
openapi: 3.0.3
info: { title: Jira Cloud, version: "3" }
paths:
  /rest/api/3/search/jql:
    get:
      operationId: searchIssues
      summary: List which issues there are, whose they are, or which are late or in progress.
      description: >-
        JQL for all issues: project = OPS.
        For mine: assignee = currentUser().
        For overdue ones: duedate < startOfDay() AND statusCategory != Done.
        By status: status = "In Progress".
        By words: summary ~ "words".
      parameters:
        - { name: jql, in: query, required: true, schema: { type: string } }
      responses:
        "200": { description: The issues. }
  /rest/api/3/issue/{issueIdOrKey}:
    get:
      operationId: getIssue
      summary: Read a key like OPS-9, to work on it.
      parameters:
        - $ref: "#/components/parameters/Key"
      responses:
        "200": { description: The issue. }
  /rest/api/3/issue/{issueIdOrKey}/comment:
    post:
      operationId: addComment
      summary: Add a comment to a key like OPS-9.
      parameters:
        - $ref: "#/components/parameters/Key"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [body]
              properties:
                body: { $ref: "#/components/schemas/Document" }
      responses:
        "201":
          description: The comment.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id: { type: string, example: "20001" }
  /rest/api/3/issue:
    post:
      operationId: createIssue
      summary: Raise a new ticket.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [fields]
              properties:
                fields:
                  type: object
                  required: [project, issuetype, summary]
                  properties:
                    project:
                      type: object
                      required: [key]
                      properties:
                        key: { type: string, enum: [OPS] }
                    issuetype:
                      type: object
                      required: [name]
                      properties:
                        name: { type: string, enum: [Bug, Task] }
                    summary: { type: string, maxLength: 255 }
                    description: { $ref: "#/components/schemas/Document" }
      responses:
        "201":
          description: The new issue.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id: { type: string, example: "10006" }
                  key: { type: string, example: OPS-6 }

components:
  parameters:
    Key:
      name: issueIdOrKey
      in: path
      required: true
      description: The issue's key, which starts with OPS-.
      schema: { type: string, pattern: "^[A-Z][A-Z0-9]*-[0-9]+$" }
  schemas:
    # Atlassian Document Format, as far as paragraphs of plain text go.
    Document:
      type: object
      required: [type, version, content]
      properties:
        type: { type: string, enum: [doc] }
        version: { type: integer, enum: [1] }
        content:
          type: array
          minItems: 1
          items:
            type: object
            required: [type, content]
            properties:
              type: { type: string, enum: [paragraph] }
              content:
                type: array
                minItems: 1
                items:
                  type: object
                  required: [type, text]
                  properties:
                    type: { type: string, enum: [text] }
                    text: { type: string }
