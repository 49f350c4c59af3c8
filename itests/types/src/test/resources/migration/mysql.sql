CREATE TABLE person (
  id bigint unsigned AUTO_INCREMENT PRIMARY KEY,
  boss bigint unsigned,
  name varchar(40) NOT NULL DEFAULT 'it''s, a\\b' COMMENT 'what\n  they say',
  bio text,
  active tinyint(1) NOT NULL DEFAULT 1,
  mood enum('sad', 'it''s fine') DEFAULT 'sad',
  tags set('a', 'b c'),
  size int DEFAULT -3,
  half decimal(8,1) AS (size / 2) STORED,
  doc json,
  seen timestamp(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),
  UNIQUE KEY by_name (name),
  KEY by_bio (bio(10)),
  FULLTEXT KEY words (bio),
  CONSTRAINT small CHECK (size BETWEEN -5 AND 50 AND (active = 1 OR size < 0)),
  CONSTRAINT to_boss FOREIGN KEY (boss) REFERENCES person (id) ON DELETE SET NULL
) AUTO_INCREMENT = 10 COMMENT 'who is who';
CREATE TABLE visit (
  person bigint unsigned NOT NULL, day date NOT NULL, name varchar(9),
  PRIMARY KEY (person, day), KEY by_name (name DESC), FOREIGN KEY (person) REFERENCES person (id) ON DELETE CASCADE);
CREATE TABLE log (line text) ENGINE = MyISAM;
CREATE TABLE years (n int PRIMARY KEY) PARTITION BY HASH (n) PARTITIONS 3;
INSERT INTO person (name, tags, doc, size) VALUES ('ann', 'a,b c', '{"a": [1]}', 7), ('bob', '', NULL, 1), ('gone', NULL, NULL, 1);
DELETE FROM person WHERE name = 'gone';
INSERT INTO visit VALUES (10, '2026-01-05', 'x');
INSERT INTO log VALUES ('one');
CREATE FUNCTION twice(n int) RETURNS int DETERMINISTIC BEGIN DECLARE m int; SET m = 2 * n; RETURN m; END;
CREATE VIEW z_sizes AS SELECT id, twice(size) AS size FROM person;
CREATE VIEW a_largest AS SELECT max(size) AS size FROM z_sizes;
CREATE TRIGGER noted AFTER INSERT ON visit FOR EACH ROW INSERT INTO log VALUES (NEW.name);
