-- Drizzle can describe none of this. A migration that rebuilds one of these tables must restore its triggers.

-- The search index of production logs.
CREATE TABLE "log_words" (
	"rowid" bigint PRIMARY KEY REFERENCES "logs"("seq") ON DELETE cascade,
	"words" tsvector NOT NULL
);--> statement-breakpoint
CREATE INDEX "log_words_words" ON "log_words" USING gin ("words");--> statement-breakpoint

-- log_volume follows the logs that are changed or deleted.
CREATE FUNCTION recount_log() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
	UPDATE log_volume SET logs = logs - 1
	WHERE project_id = old.project_id AND starts_at = to_timestamp(floor(extract(epoch FROM old.created_at) / 900) * 900) AND app_version_id = coalesce(old.app_version_id, 0);
	IF tg_op = 'UPDATE' THEN
		INSERT INTO log_volume AS known
		VALUES (new.project_id, to_timestamp(floor(extract(epoch FROM new.created_at) / 900) * 900), coalesce(new.app_version_id, 0), 1, new.seq, new.seq)
		ON CONFLICT (project_id, starts_at, app_version_id) DO UPDATE SET logs = known.logs + 1,
			first_seq = least(known.first_seq, new.seq), last_seq = greatest(known.last_seq, new.seq);
	END IF;
	INSERT INTO stale_reactions (project_id, log_id) SELECT project_id, log_id FROM reactions WHERE project_id = old.project_id AND log_id = old.id;
	RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER logs_moved_or_removed AFTER UPDATE OF created_at, app_version_id OR DELETE ON logs FOR EACH ROW WHEN (old.run_id IS NULL) EXECUTE FUNCTION recount_log();--> statement-breakpoint

-- Any change to what people said of a log marks its row of reactions as stale.
CREATE FUNCTION mark_reactions_stale() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
	INSERT INTO stale_reactions (project_id, log_id) VALUES (coalesce(new.project_id, old.project_id), coalesce(new.log_id, old.log_id));
	RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER feedback_changed AFTER INSERT OR UPDATE OR DELETE ON feedback FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();--> statement-breakpoint
CREATE TRIGGER flags_changed AFTER INSERT OR UPDATE OR DELETE ON flags FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();--> statement-breakpoint
CREATE TRIGGER check_failures_changed AFTER INSERT OR UPDATE OR DELETE ON check_failures FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();--> statement-breakpoint
CREATE TRIGGER dismissals_changed AFTER INSERT OR UPDATE OR DELETE ON dismissals FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();--> statement-breakpoint
CREATE TRIGGER promotions_changed AFTER INSERT OR UPDATE OR DELETE ON promotions FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();
