CREATE SCHEMA "Sales";
CREATE SCHEMA empty;
COMMENT ON SCHEMA "Sales" IS 'what is sold';
CREATE EXTENSION citext;
CREATE COLLATION plain (locale = 'C');
CREATE TYPE mood AS ENUM ('sad', 'it''s fine', 'back\slash');
CREATE TYPE point3 AS (x int, label text COLLATE "C");
CREATE TYPE span AS RANGE (subtype = float8, subtype_diff = float8mi);
CREATE DOMAIN positive AS numeric(8,2) DEFAULT 1 NOT NULL CONSTRAINT above CHECK (VALUE > 0);
CREATE DOMAIN price AS positive CHECK (VALUE < 1000);
COMMENT ON CONSTRAINT above ON DOMAIN positive IS 'no gifts';
CREATE SEQUENCE ticket START 100 INCREMENT 5 CACHE 3;
CREATE FUNCTION twice(n int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 2 * n';
CREATE TABLE person (
  id int GENERATED ALWAYS AS IDENTITY (START WITH 10) PRIMARY KEY WITH (fillfactor = 70),
  boss int REFERENCES person ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
  mail citext NOT NULL UNIQUE,
  name text COLLATE plain DEFAULT 'a;b{c}?',
  mood mood DEFAULT 'sad',
  moods mood[],
  at point3,
  reach span,
  gone int,
  size int CHECK (twice(size) < 100),
  double int GENERATED ALWAYS AS (size * 2) STORED,
  ticket bigint DEFAULT nextval('ticket')
) WITH (fillfactor = 80, toast.autovacuum_enabled = false);
ALTER TABLE person DROP gone;
ALTER TABLE person ALTER name SET STORAGE EXTERNAL, ALTER name SET STATISTICS 7, ALTER size SET (n_distinct = 3);
CREATE UNIQUE INDEX person_name ON person (lower(name) DESC NULLS LAST) INCLUDE (size) WHERE size > 0;
CREATE INDEX person_moods ON person USING gin (moods);
CREATE STATISTICS person_stats ON size, mood FROM person;
ALTER TABLE person CLUSTER ON person_pkey, REPLICA IDENTITY USING INDEX person_mail_key;
COMMENT ON TABLE person IS 'who''s who';
COMMENT ON COLUMN person.mail IS E'line\nbreak';
COMMENT ON INDEX person_name IS 'by name';
COMMENT ON CONSTRAINT person_size_check ON person IS 'small';
CREATE TABLE "Sales"."Order.s" (
  "No" serial,
  day date NOT NULL,
  person int REFERENCES person ON UPDATE CASCADE,
  total price,
  PRIMARY KEY ("No", day)
) PARTITION BY RANGE (day);
CREATE INDEX ON "Sales"."Order.s" (person);
CREATE TABLE "Sales".old PARTITION OF "Sales"."Order.s" FOR VALUES FROM (MINVALUE) TO ('2026-01-01');
CREATE TABLE "Sales".recent PARTITION OF "Sales"."Order.s" DEFAULT PARTITION BY HASH ("No");
CREATE TABLE "Sales".even PARTITION OF "Sales".recent FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE "Sales".odd (total price, person int, day date NOT NULL, "No" int NOT NULL);
ALTER TABLE "Sales".recent ATTACH PARTITION "Sales".odd FOR VALUES WITH (MODULUS 2, REMAINDER 1);
CREATE TABLE "Sales".line ("No" int, day date, FOREIGN KEY ("No", day) REFERENCES "Sales"."Order.s" ON DELETE CASCADE);
CREATE TABLE city (name text CHECK (name <> ''), people int);
CREATE TABLE capital (country text) INHERITS (city);
ALTER TABLE ONLY capital ALTER people SET DEFAULT 5, ALTER people SET NOT NULL;
CREATE UNLOGGED TABLE booking (during tsrange, n int, EXCLUDE USING gist (during WITH &&));
CREATE TABLE nothing ();
CREATE FUNCTION named(text) RETURNS SETOF person LANGUAGE sql AS $$SELECT * FROM person WHERE name = $1$$;
CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN NEW.name := upper(NEW.name); RETURN NEW; END$$;
CREATE PROCEDURE forget(INOUT n int) LANGUAGE sql AS 'DELETE FROM city RETURNING 1';
CREATE AGGREGATE product(int) (SFUNC = int4mul, STYPE = int, INITCOND = '1');
CREATE VIEW bosses WITH (security_barrier) AS SELECT p.id, p.mail, count(*) FROM person p JOIN person q ON q.boss = p.id GROUP BY p.id;
CREATE VIEW big AS SELECT * FROM city WHERE people > 2 WITH CHECK OPTION;
ALTER VIEW big ALTER people SET DEFAULT 9;
CREATE RULE keep AS ON DELETE TO big DO INSTEAD NOTHING;
INSERT INTO person (boss, mail, name, moods, at, reach, size) VALUES
  (NULL, 'A@x', 'ann', '{sad}', '(1,a)', '[1,2)', 1), (10, 'b@x', 'bob', NULL, NULL, NULL, 2);
INSERT INTO "Sales"."Order.s" (day, person, total) SELECT date '2025-12-29' + n, 10, n FROM generate_series(1, 9) n;
INSERT INTO "Sales".line SELECT "No", day FROM "Sales"."Order.s";
INSERT INTO city VALUES ('Lyon', 3);
INSERT INTO capital VALUES ('Paris', 4, 'France');
INSERT INTO booking VALUES ('[2026-01-01,2026-01-02)', -1);
ALTER TABLE booking ADD CHECK (n > 0) NOT VALID;
CREATE MATERIALIZED VIEW first AS SELECT product(people) AS n FROM big;
CREATE MATERIALIZED VIEW second AS SELECT n + 1 AS n FROM first;
CREATE UNIQUE INDEX ON second (n);
CREATE TRIGGER shout BEFORE INSERT ON person FOR EACH ROW EXECUTE FUNCTION shout();
CREATE TRIGGER quiet BEFORE UPDATE OF name ON person FOR EACH ROW WHEN (NEW.size > 1) EXECUTE FUNCTION shout();
ALTER TABLE person DISABLE TRIGGER quiet;
ALTER TABLE booking ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON booking AS RESTRICTIVE FOR UPDATE USING (n > 1) WITH CHECK (n > 2);
