CREATE TABLE "log_volume" (
	"project_id" bigint NOT NULL,
	"starts_at" timestamp (3) with time zone NOT NULL,
	"app_version_id" bigint NOT NULL,
	"logs" bigint NOT NULL,
	"first_seq" bigint NOT NULL,
	"last_seq" bigint NOT NULL,
	CONSTRAINT "log_volume_project_id_starts_at_app_version_id_pk" PRIMARY KEY("project_id","starts_at","app_version_id")
);
--> statement-breakpoint
CREATE TABLE "reactions" (
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL,
	"log_seq" bigint,
	"logged_at" timestamp (3) with time zone,
	"app_version_id" bigint,
	"up" bigint NOT NULL,
	"down" bigint NOT NULL,
	"state" text,
	"power" bigint NOT NULL,
	"reported_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "reactions_project_id_log_id_pk" PRIMARY KEY("project_id","log_id")
);
--> statement-breakpoint
CREATE TABLE "stale_reactions" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "log_volume" ADD CONSTRAINT "log_volume_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reactions" ADD CONSTRAINT "reactions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "reactions_inbox" ON "reactions" USING btree ("project_id","state","power","reported_at","log_seq") WHERE state is not null;--> statement-breakpoint
CREATE INDEX "reactions_verdicts" ON "reactions" USING btree ("project_id","logged_at","app_version_id","up","down") WHERE up + down > 0;--> statement-breakpoint
CREATE INDEX "reactions_early" ON "reactions" USING btree ("project_id","log_id") WHERE log_seq is null;
--> statement-breakpoint
-- Drizzle cannot describe triggers, so the rest is written by hand.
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
CREATE FUNCTION mark_reactions_stale() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
	INSERT INTO stale_reactions (project_id, log_id) VALUES (coalesce(new.project_id, old.project_id), coalesce(new.log_id, old.log_id));
	RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER feedback_changed AFTER INSERT OR UPDATE OR DELETE ON feedback FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();--> statement-breakpoint
CREATE TRIGGER flags_changed AFTER INSERT OR UPDATE OR DELETE ON flags FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();--> statement-breakpoint
CREATE TRIGGER check_failures_changed AFTER INSERT OR UPDATE OR DELETE ON check_failures FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();--> statement-breakpoint
CREATE TRIGGER dismissals_changed AFTER INSERT OR UPDATE OR DELETE ON dismissals FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();--> statement-breakpoint
CREATE TRIGGER promotions_changed AFTER INSERT OR UPDATE OR DELETE ON promotions FOR EACH ROW EXECUTE FUNCTION mark_reactions_stale();--> statement-breakpoint
-- What is stored already. Every log is indexed again, now with its facts.
INSERT INTO log_volume SELECT project_id, to_timestamp(floor(extract(epoch FROM created_at) / 900) * 900), coalesce(app_version_id, 0), count(*), min(seq), max(seq) FROM logs WHERE run_id IS NULL GROUP BY 1, 2, 3;--> statement-breakpoint
INSERT INTO stale_reactions (project_id, log_id) SELECT project_id, log_id FROM feedback UNION SELECT project_id, log_id FROM flags UNION SELECT project_id, log_id FROM check_failures;--> statement-breakpoint
INSERT INTO unindexed_logs (project_id, log_id) SELECT project_id, id FROM logs WHERE run_id IS NULL ORDER BY seq;
