-- A view of the words in the search index. It stores nothing.
CREATE VIRTUAL TABLE log_terms USING fts5vocab(log_words, instance);
