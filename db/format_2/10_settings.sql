-- Format 1 lemmatised French alone, so the gold of any other language is made of words as typed.
INSERT INTO settings SELECT 'forms', '"typed"' FROM settings WHERE name = 'language' AND json != '"fr"';
