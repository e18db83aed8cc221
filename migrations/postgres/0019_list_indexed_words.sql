-- Only SQLite needs a list of the words in the search index.
SELECT 1;
