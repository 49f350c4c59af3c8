package io.dataxosgi.plugin.postgresql.schema;

import java.util.List;

/**
 * One query for each kind of object but tables and sequences. Each gives {@code class}, {@code id}, {@code kind}, {@code
 * nspname}, {@code name} and {@code sql}, and may give {@code stage}, {@code obstacle}, and the {@code rel} that it is part of.
 */
final class ObjectQueries {
    static final List<String> ALL =
            List.of("""
            SELECT 'pg_namespace' AS class, oid AS id, 'schema' AS kind, nspname AS name, format('CREATE SCHEMA %I', nspname) AS sql
            FROM pg_namespace WHERE OF_USER""", """
            SELECT 'pg_extension' AS class, e.oid AS id, 'extension' AS kind, extname AS name,
              format('CREATE EXTENSION %I WITH SCHEMA %I', extname, nspname) AS sql
            FROM pg_extension e JOIN pg_namespace n ON n.oid = extnamespace WHERE e.oid >= 16384""", """
            SELECT 'pg_collation' AS class, o.oid AS id, 'collation' AS kind, nspname, collname AS name,
              format('CREATE COLLATION %I.%I (%s%s)', nspname, collname,
                CASE collprovider WHEN 'c' THEN format('lc_collate = %L, lc_ctype = %L', collcollate, collctype)
                  ELSE format('provider = %s, locale = %L', CASE collprovider WHEN 'i' THEN 'icu' ELSE 'builtin' END,
                    coalesce(j ->> 'colllocale', j ->> 'colliculocale', collcollate)) END,
                CASE WHEN j ->> 'collisdeterministic' = 'false' THEN ', deterministic = false' END) AS sql
            FROM pg_collation o JOIN pg_namespace n ON n.oid = collnamespace, to_jsonb(o) j WHERE OF_USER""", """
            SELECT 'pg_type' AS class, t.oid AS id, CASE typtype WHEN 'd' THEN 'domain' ELSE 'type' END AS kind, nspname, typname AS name,
              CASE WHEN typtype = 'b' OR typtype = 'p' OR rngcanonical <> 0 THEN 'it is written in C' END AS obstacle,
              format('CREATE %s %I.%I AS ', CASE typtype WHEN 'd' THEN 'DOMAIN' ELSE 'TYPE' END, nspname, typname) || CASE typtype
                WHEN 'e' THEN format('ENUM (%s)',
                  (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = t.oid))
                WHEN 'r' THEN format('RANGE (subtype = %s%s)', format_type(rngsubtype, NULL),
                  ', subtype_diff = ' || nullif(rngsubdiff::text, '-'))
                WHEN 'c' THEN format('(%s)', (SELECT string_agg(format('%I %s%s', attname, format_type(atttypid, atttypmod),
                    (SELECT ' COLLATE ' || (pg_identify_object('pg_collation'::regclass, attcollation, 0)).identity
                     FROM pg_type b WHERE b.oid = atttypid AND b.typcollation <> attcollation)), ', ' ORDER BY attnum)
                  FROM pg_attribute WHERE attrelid = typrelid AND NOT attisdropped))
                ELSE concat(format_type(typbasetype, typtypmod),
                  (SELECT ' COLLATE ' || (pg_identify_object('pg_collation'::regclass, t.typcollation, 0)).identity
                   FROM pg_type b WHERE b.oid = t.typbasetype AND b.typcollation <> t.typcollation),
                  ' DEFAULT ' || pg_get_expr(typdefaultbin, 0), CASE WHEN typnotnull THEN ' NOT NULL' END,
                  (SELECT string_agg(format(' CONSTRAINT %I %s', conname, pg_get_constraintdef(k.oid)), '' ORDER BY conname)
                   FROM pg_constraint k WHERE contypid = t.oid AND contype = 'c' AND convalidated)) END AS sql
            FROM pg_type t JOIN pg_namespace n ON n.oid = typnamespace LEFT JOIN pg_range ON rngtypid = t.oid
            WHERE OF_USER AND typtype <> 'm' AND NOT EXISTS (SELECT 1 FROM pg_type e WHERE e.oid = t.typelem AND e.typarray = t.oid)
              AND (typrelid = 0 OR (SELECT relkind FROM pg_class WHERE oid = typrelid) = 'c')""", """
            SELECT 'pg_proc' AS class, p.oid AS id, o.type AS kind, nspname, format('%s(%s)', proname, oidvectortypes(proargtypes)) AS name,
              CASE WHEN aggkind <> 'n' OR aggmtransfn <> 0 OR aggsortop <> 0 THEN 'only plain aggregates are supported' END AS obstacle,
              CASE WHEN aggfnoid IS NULL THEN 'SET LOCAL check_function_bodies = off;' || chr(10)
                  || regexp_replace(pg_get_functiondef(p.oid), '^CREATE OR REPLACE', 'CREATE')
                ELSE format('CREATE AGGREGATE %I.%I(%s) (SFUNC = %s, STYPE = %s%s)', nspname, proname,
                  coalesce(nullif(pg_get_function_arguments(p.oid), ''), '*'), aggtransfn, format_type(aggtranstype, NULL),
                  concat(', SSPACE = ' || nullif(aggtransspace, 0), ', INITCOND = ' || quote_literal(agginitval),
                    ', FINALFUNC = ' || nullif(aggfinalfn::text, '-'), CASE WHEN aggfinalextra THEN ', FINALFUNC_EXTRA' END,
                    ', COMBINEFUNC = ' || nullif(aggcombinefn::text, '-'), ', SERIALFUNC = ' || nullif(aggserialfn::text, '-'),
                    ', DESERIALFUNC = ' || nullif(aggdeserialfn::text, '-'),
                    CASE proparallel WHEN 's' THEN ', PARALLEL = safe' WHEN 'r' THEN ', PARALLEL = restricted' END)) END AS sql
            FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace LEFT JOIN pg_aggregate ON aggfnoid = p.oid,
              pg_identify_object('pg_proc'::regclass, p.oid, 0) o
            WHERE OF_USER ORDER BY p.oid""", """
            SELECT 'pg_class' AS class, c.oid AS id, o.type AS kind, nspname, relname AS name, relkind = 'm' AND relispopulated AS filled,
              CASE WHEN relkind = 'f' THEN 'its server is not carried' END AS obstacle,
              format('CREATE %s %s%s AS%s%s', upper(o.type), c.oid::regclass, ' WITH (' || array_to_string(reloptions, ', ') || ')',
                chr(10) || rtrim(pg_get_viewdef(c.oid), ';'), CASE WHEN relkind = 'm' THEN chr(10) || 'WITH NO DATA' END)
              || concat((SELECT string_agg(format(';%sALTER VIEW %s ALTER %I SET DEFAULT %s', chr(10), c.oid::regclass, attname, pg_get_expr(adbin, adrelid)), '')
                FROM pg_attrdef JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum WHERE adrelid = c.oid)) AS sql
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace, pg_identify_object('pg_class'::regclass, c.oid, 0) o
            WHERE OF_USER AND relkind IN ('v', 'm', 'f') ORDER BY c.oid""", """
            SELECT 'pg_constraint' AS class, k.oid AS id, CASE contype WHEN 'f' THEN 'foreign key' ELSE 'constraint' END AS kind,
              nspname, conname AS name, nullif(conrelid, 0) AS rel, nullif(contypid, 0) AS domain,
              CASE contype WHEN 'f' THEN 'FOREIGN_KEYS' WHEN 'c' THEN 'OTHERS' ELSE 'INDEXES' END AS stage,
              format('ALTER %s ADD CONSTRAINT %I %s', CASE WHEN conrelid = 0 THEN 'DOMAIN ' || contypid::regtype
                  WHEN contype IN ('c', 'f') THEN 'TABLE ' || conrelid::regclass ELSE 'TABLE ONLY ' || conrelid::regclass END,
                conname, pg_get_constraintdef(k.oid)) AS sql,
              CASE WHEN contype IN ('p', 'u') THEN (SELECT format('ALTER INDEX %s SET (%s)', oid::regclass, array_to_string(reloptions, ', '))
                FROM pg_class WHERE oid = conindid AND reloptions IS NOT NULL) END AS more
            FROM pg_constraint k JOIN pg_namespace n ON n.oid = connamespace
            WHERE OF_USER AND (contype IN ('p', 'u', 'x') OR (contype = 'f' AND {11|conparentid|0} = 0)
              OR (contype = 'c' AND NOT convalidated AND conislocal)) ORDER BY contype <> 'p', k.oid""", """
            SELECT 'pg_class' AS class, c.oid AS id, 'index' AS kind, nspname, relname AS name, indrelid AS rel, 'INDEXES' AS stage,
              pg_get_indexdef(c.oid) AS sql
            FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_namespace n ON n.oid = relnamespace
            WHERE OF_USER AND (indisvalid OR relkind = 'I') ORDER BY c.oid""", """
            SELECT 'attachment' AS class, c.oid AS id, 'setting' AS kind, nspname, 'attachment' AS name, c.oid AS rel, inhparent AS needed,
              'ATTACHMENTS' AS stage, format('ALTER INDEX %s ATTACH PARTITION %s', inhparent::regclass, inhrelid::regclass) AS sql
            FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid JOIN pg_namespace n ON n.oid = relnamespace
            WHERE OF_USER AND relkind IN ('i', 'I')""", """
            SELECT 'role' AS class, c.oid AS id, 'setting' AS kind, nspname, 'role' AS name, c.oid AS rel, 'OTHERS' AS stage,
              format('ALTER TABLE ONLY %s %s', indrelid::regclass, concat_ws(', ', CASE WHEN indisclustered THEN format('CLUSTER ON %I', relname) END,
                CASE WHEN indisreplident THEN format('REPLICA IDENTITY USING INDEX %I', relname) END)) AS sql
            FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_namespace n ON n.oid = relnamespace
            WHERE OF_USER AND (indisclustered OR indisreplident)""", """
            SELECT 'pg_trigger' AS class, t.oid AS id, 'trigger' AS kind, nspname, tgname AS name, tgrelid AS rel, 'OTHERS' AS stage,
              pg_get_triggerdef(t.oid) AS sql,
              CASE WHEN tgenabled <> 'O' THEN format('ALTER TABLE %s %s TRIGGER %I', tgrelid::regclass,
                CASE tgenabled WHEN 'D' THEN 'DISABLE' WHEN 'A' THEN 'ENABLE ALWAYS' ELSE 'ENABLE REPLICA' END, tgname) END AS more
            FROM pg_trigger t JOIN pg_class c ON c.oid = tgrelid JOIN pg_namespace n ON n.oid = relnamespace
            WHERE OF_USER AND NOT tgisinternal AND {13|tgparentid|0} = 0 ORDER BY t.oid""", """
            SELECT 'pg_rewrite' AS class, r.oid AS id, 'rule' AS kind, nspname, rulename AS name, ev_class AS rel, 'OTHERS' AS stage,
              pg_get_ruledef(r.oid) AS sql,
              CASE WHEN ev_enabled <> 'O' THEN format('ALTER TABLE %s %s RULE %I', ev_class::regclass,
                CASE ev_enabled WHEN 'D' THEN 'DISABLE' WHEN 'A' THEN 'ENABLE ALWAYS' ELSE 'ENABLE REPLICA' END, rulename) END AS more
            FROM pg_rewrite r JOIN pg_class c ON c.oid = ev_class JOIN pg_namespace n ON n.oid = relnamespace
            WHERE OF_USER AND rulename <> '_RETURN'""", """
            SELECT 'pg_policy' AS class, p.oid AS id, 'policy' AS kind, nspname, polname AS name, polrelid AS rel, 'OTHERS' AS stage,
              format('CREATE POLICY %I ON %s%s FOR %s TO %s%s%s', polname, polrelid::regclass, CASE WHEN NOT polpermissive THEN ' AS RESTRICTIVE' END,
                CASE polcmd WHEN 'r' THEN 'SELECT' WHEN 'a' THEN 'INSERT' WHEN 'w' THEN 'UPDATE' WHEN 'd' THEN 'DELETE' ELSE 'ALL' END,
                (SELECT string_agg(CASE WHEN r = 0 THEN 'PUBLIC' ELSE quote_ident(pg_get_userbyid(r)) END, ', ') FROM unnest(polroles) r),
                ' USING (' || pg_get_expr(polqual, polrelid) || ')', ' WITH CHECK (' || pg_get_expr(polwithcheck, polrelid) || ')') AS sql
            FROM pg_policy p JOIN pg_class c ON c.oid = polrelid JOIN pg_namespace n ON n.oid = relnamespace WHERE OF_USER""", """
            SELECT 'security' AS class, c.oid AS id, 'row security' AS kind, nspname, 'switch' AS name, c.oid AS rel, 'OTHERS' AS stage,
              format('ALTER TABLE %s %s', c.oid::regclass, concat_ws(', ', CASE WHEN relrowsecurity THEN 'ENABLE ROW LEVEL SECURITY' END,
                CASE WHEN relforcerowsecurity THEN 'FORCE ROW LEVEL SECURITY' END)) AS sql
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE OF_USER AND (relrowsecurity OR relforcerowsecurity)""", """
            SELECT 'pg_statistic_ext' AS class, s.oid AS id, 'setting' AS kind, nspname, stxname AS name, stxrelid AS rel, 'OTHERS' AS stage,
              pg_get_statisticsobjdef(s.oid) AS sql
            FROM pg_statistic_ext s JOIN pg_namespace n ON n.oid = stxnamespace WHERE OF_USER""", """
            SELECT tableoid::regclass AS class, oid AS id, o.type AS kind, o.identity AS name, 'objects of this kind are not supported' AS obstacle
            FROM (SELECT tableoid, oid FROM pg_operator UNION ALL SELECT tableoid, oid FROM pg_opclass UNION ALL SELECT tableoid, oid FROM pg_cast
              UNION ALL SELECT tableoid, oid FROM pg_conversion UNION ALL SELECT tableoid, oid FROM pg_ts_config
              UNION ALL SELECT tableoid, oid FROM pg_ts_dict UNION ALL SELECT tableoid, oid FROM pg_foreign_server
              UNION ALL SELECT tableoid, oid FROM pg_event_trigger UNION ALL SELECT tableoid, oid FROM pg_publication
                WHERE pubname !~ '^datax_[0-9a-f]{16}$') others,
              pg_identify_object(tableoid, oid, 0) o
            WHERE oid >= 16384""", """
            SELECT 'large' AS class, 0 AS id, 'large objects' AS kind, 'of the database' AS name, 'only the numbers that refer to them are copied' AS obstacle
            WHERE EXISTS (SELECT 1 FROM pg_largeobject_metadata)""", """
            SELECT 'database' AS class, row_number() OVER () AS id, 'database setting' AS kind, split_part(setting, '=', 1) AS name,
              'set it with ALTER DATABASE if the application needs it' AS obstacle
            FROM pg_db_role_setting JOIN pg_database d ON d.oid = setdatabase, unnest(setconfig) setting
            WHERE datname = current_database() AND setrole = 0""");

    /** Those on extensions come with them. */
    static final String COMMENTS = """
            SELECT classoid::regclass AS class, objoid AS id, format('on %s %s', o.type, o.identity) AS name,
              format('COMMENT ON %s %s IS %L',
                CASE WHEN objsubid > 0 THEN 'COLUMN' WHEN o.type LIKE '%constraint' THEN 'CONSTRAINT' WHEN o.type LIKE '%type' THEN 'TYPE'
                  WHEN o.type = 'statistics object' THEN 'STATISTICS' ELSE upper(o.type) END,
                CASE WHEN o.type = 'domain constraint'
                  THEN (SELECT format('%I ON DOMAIN %s', conname, contypid::regtype) FROM pg_constraint WHERE oid = objoid) ELSE o.identity END,
                description) AS sql
            FROM pg_description, pg_identify_object(classoid, objoid, objsubid) o
            WHERE objoid >= 16384 AND classoid <> 'pg_largeobject'::regclass""";

    private ObjectQueries() {}
}
