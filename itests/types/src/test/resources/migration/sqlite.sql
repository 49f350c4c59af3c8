CREATE TABLE [person] ( -- who, (really)
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  "boss" INT REFERENCES Person ON DELETE SET NULL,
  `name` NVARCHAR(40) NOT NULL DEFAULT nobody UNIQUE,
  active BOOLEAN DEFAULT 't' /* , */,
  size NUMERIC(8,2) DEFAULT (-1.5) CHECK (size BETWEEN -5 AND 50),
  label TEXT AS (upper(name) || '!'),
  seen TEXT DEFAULT CURRENT_TIMESTAMP);
CREATE TABLE visit (person INT, day DATE DEFAULT (date('now')), PRIMARY KEY (PERSON, day) FOREIGN KEY (person) REFERENCES person (ID) ON DELETE CASCADE) WITHOUT ROWID;
CREATE TABLE log (line);
CREATE INDEX by_size ON person (size DESC) WHERE size > 0;
INSERT INTO person (id, name, active, size) VALUES (10, 'ann', 1, 7), (11, 'bob', 0, 1.25), (12, 'gone', 1, 1);
DELETE FROM person WHERE name = 'gone';
INSERT INTO visit VALUES (10, '2026-01-05');
CREATE VIEW sizes AS SELECT id, size FROM person;
CREATE TRIGGER noted AFTER INSERT ON visit BEGIN INSERT INTO log VALUES (NEW.person); END;
PRAGMA user_version = 7;
