-- The named reads of an open index. The file is attached as `idx`, and is never made the default catalogue.
-- Lists of ids arrive as text, which binds far quicker than a Python list.

-- name: format
-- Every format answers this, and a database of the user's own with a table of the same name does not.
SELECT max(format) FROM idx.migrations HAVING bool_or(name = 'built');

-- name: settings
SELECT name, value FROM idx.settings;

-- name: catalogue
SELECT t.name, t.comment, c.column_name, c.data_type, c.comment
FROM (
    SELECT table_name AS name, comment FROM duckdb_tables() WHERE database_name = 'idx'
    UNION ALL SELECT view_name, comment FROM duckdb_views() WHERE database_name = 'idx' AND NOT internal
) AS t
JOIN duckdb_columns() AS c ON c.database_name = 'idx' AND c.table_name = t.name
ORDER BY t.name, c.column_index;

-- name: look_up
SELECT key, term_id, count, text FROM idx.variants WHERE key IN (SELECT unnest($keys::VARCHAR[]));

-- name: similar_keys
SELECT t.text
FROM (
    SELECT term_id, min(damerau_levenshtein(key, $key)) AS edits FROM idx.variants
    WHERE abs(length(key) - length($key)) <= $edits AND jaro_winkler_similarity(key, $key) > 0.7
    GROUP BY term_id HAVING edits <= $edits
    UNION ALL
    SELECT DISTINCT term_id, $edits FROM idx.variants WHERE contains(' ' || key || ' ', ' ' || $key || ' ')
) JOIN idx.terms AS t USING (term_id)
GROUP BY term_id, t.text ORDER BY min(edits), term_id LIMIT $limit;

-- name: word_counts
SELECT lower(strip_accents(text)) AS word, sum(count) FROM idx.words
WHERE word IN (SELECT unnest($words::VARCHAR[])) GROUP BY word;

-- name: term_statistics
SELECT count, documents, modifier, plural FROM idx.terms;

-- name: traits
SELECT * EXCLUDE (term_id) FROM idx.traits;

-- name: longer_names
SELECT term_id, name_id, 1 FROM idx.longer_names;

-- name: members
SELECT context_id, term_id, count::FLOAT FROM idx.postings WHERE context_id >= $first AND context_id < $stop;

-- name: kinds
SELECT term_id, context_id, count::FLOAT FROM idx.kinds;

-- name: terms
SELECT term_id, text, count, documents, importance FROM idx.terms WHERE term_id IN (SELECT unnest($ids::INTEGER[]));

-- name: variants
SELECT -count, text, term_id FROM idx.variants WHERE term_id IN (SELECT unnest($ids::INTEGER[]));

-- name: important_terms
SELECT term_id FROM idx.terms
WHERE $key = '' OR term_id IN (SELECT term_id FROM idx.variants WHERE contains(key, $key))
ORDER BY importance DESC, term_id LIMIT $limit OFFSET $offset;

-- name: completions
SELECT arg_max(text, (count, text)) FROM idx.variants WHERE starts_with(key, $key)
GROUP BY term_id ORDER BY max(key = $key) DESC, term_id LIMIT $limit;

-- name: mentions
SELECT sentence_id, start, length FROM idx.mentions WHERE term_id IN (SELECT unnest($ids::INTEGER[]))
ORDER BY hash(sentence_id), start;

-- name: sentences
SELECT s.sentence_id, s.text, coalesce(d.name, ''), coalesce(d.title, '')
FROM idx.sentences AS s LEFT JOIN idx.documents AS d USING (document_id)
WHERE s.sentence_id IN (SELECT unnest($ids::INTEGER[]));

-- name: vectors
SELECT first_term_id, dimensions, block FROM idx.vectors WHERE view = $view;

-- name: context_statistics
SELECT uses, fillers FROM idx.contexts;

-- name: contexts
SELECT context_id, type, text FROM idx.contexts WHERE context_id IN (SELECT unnest($ids::INTEGER[]));

-- name: contexts_of
SELECT term_id, context_id, count FROM idx.term_contexts WHERE term_id IN (SELECT unnest($ids::INTEGER[]));

-- name: contexts_between
SELECT term_id, context_id, count FROM idx.term_contexts
WHERE term_id IN (SELECT unnest($ids::INTEGER[])) AND context_id >= $first AND context_id < $stop;

-- name: fillers_of
SELECT context_id, term_id, count FROM idx.postings WHERE context_id IN (SELECT unnest($ids::INTEGER[]));

-- name: listed_with
SELECT term_id, other_id, weight FROM idx.cooccurrences WHERE term_id IN (SELECT unnest($ids::INTEGER[]));

-- name: often_listed
SELECT term_id FROM idx.cooccurrences JOIN idx.terms USING (term_id)
WHERE term_id < 20000 AND weight > 2 AND modifier < 0.5 AND length(text) > 2
GROUP BY term_id ORDER BY sum(weight) / sqrt(any_value(terms.count)) DESC, term_id LIMIT $limit;

-- name: usual_cases
-- The words of terms, in every case. A packed index may lack a word's usual case, which is then the lower one.
SELECT w.word_id, w.text, w.count, coalesce(u.text, lower(w.text)) AS usual
FROM idx.words AS w LEFT JOIN idx.words AS u ON u.word_id = w.usual_id
WHERE lower(w.text) IN (SELECT lower(text) FROM idx.words WHERE word_id IN (SELECT unnest(word_ids) FROM idx.variants))
ORDER BY w.word_id;

-- name: every_variant
SELECT term_id, text, count, priority, len(word_ids) AS length FROM idx.variants ORDER BY rowid;

-- name: every_variant_word
SELECT unnest(word_ids) AS word_id FROM (SELECT word_ids FROM idx.variants ORDER BY rowid);

-- name: two_sided_contexts
-- The skip-grams with words on both sides are the six windows of the papers.
SELECT words_before > 0 AND words_after > 0 FROM idx.contexts;

-- name: terms_written_as
SELECT text, min(term_id) FROM idx.variants WHERE text IN (SELECT unnest($texts::VARCHAR[])) GROUP BY text;
