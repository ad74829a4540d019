-- The id that the review screen gave a step, so that sending it again changes nothing.
ALTER TABLE decisions ADD COLUMN sent_as TEXT;
