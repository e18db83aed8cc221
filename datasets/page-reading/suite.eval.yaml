project: page-reading
name: pages
description: Two prompts for a vision model, on blank, handwritten, form and printed pages.
cases: cases.csv

# A case is only its page, which the model gets just before the prompt.
apps:
  - name: reader
    model: SmolVLM-500M-Instruct
    temperature: 0
    max_tokens: 100
    prompt: What does this page say?

  - name: reader
    model: SmolVLM-500M-Instruct
    temperature: 0
    max_tokens: 100
    prompt: Transcribe all the text on this page, from top to bottom. If there is none, say that the page is blank.

checks:
  # A phrase from well down the page, which an answer that stops at the heading lacks.
  - name: key phrase
    contains: "{{ expected }}"

recordings: replies.jsonl
