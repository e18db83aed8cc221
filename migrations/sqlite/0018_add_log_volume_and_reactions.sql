CREATE TABLE `log_volume` (
	`project_id` integer NOT NULL,
	`starts_at` integer NOT NULL,
	`app_version_id` integer NOT NULL,
	`logs` integer NOT NULL,
	`first_seq` integer NOT NULL,
	`last_seq` integer NOT NULL,
	PRIMARY KEY(`project_id`, `starts_at`, `app_version_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `reactions` (
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL,
	`log_seq` integer,
	`logged_at` integer,
	`app_version_id` integer,
	`up` integer NOT NULL,
	`down` integer NOT NULL,
	`state` text,
	`power` integer NOT NULL,
	`reported_at` integer NOT NULL,
	PRIMARY KEY(`project_id`, `log_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `reactions_inbox` ON `reactions` (`project_id`,`state`,`power`,`reported_at`,`log_seq`) WHERE state is not null;--> statement-breakpoint
CREATE INDEX `reactions_verdicts` ON `reactions` (`project_id`,`logged_at`,`app_version_id`,`up`,`down`) WHERE up + down > 0;--> statement-breakpoint
CREATE INDEX `reactions_early` ON `reactions` (`project_id`,`log_id`) WHERE log_seq is null;--> statement-breakpoint
CREATE TABLE `stale_reactions` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL
);
--> statement-breakpoint
-- Drizzle cannot describe triggers, so the rest is written by hand.
CREATE TRIGGER logs_moved AFTER UPDATE OF created_at, app_version_id ON logs WHEN new.run_id IS NULL BEGIN
	UPDATE log_volume SET logs = logs - 1
	WHERE project_id = old.project_id AND starts_at = old.created_at - old.created_at % 900000 AND app_version_id = coalesce(old.app_version_id, 0);
	INSERT INTO log_volume VALUES (new.project_id, new.created_at - new.created_at % 900000, coalesce(new.app_version_id, 0), 1, new.seq, new.seq)
	ON CONFLICT DO UPDATE SET logs = logs + 1, first_seq = min(first_seq, new.seq), last_seq = max(last_seq, new.seq);
	INSERT INTO stale_reactions (project_id, log_id) SELECT project_id, log_id FROM reactions WHERE project_id = old.project_id AND log_id = old.id;
END;--> statement-breakpoint
CREATE TRIGGER logs_removed AFTER DELETE ON logs WHEN old.run_id IS NULL BEGIN
	UPDATE log_volume SET logs = logs - 1
	WHERE project_id = old.project_id AND starts_at = old.created_at - old.created_at % 900000 AND app_version_id = coalesce(old.app_version_id, 0);
	INSERT INTO stale_reactions (project_id, log_id) SELECT project_id, log_id FROM reactions WHERE project_id = old.project_id AND log_id = old.id;
END;--> statement-breakpoint
CREATE TRIGGER feedback_added AFTER INSERT ON feedback BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER feedback_changed AFTER UPDATE ON feedback BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER feedback_removed AFTER DELETE ON feedback BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (old.project_id, old.log_id); END;--> statement-breakpoint
CREATE TRIGGER flags_added AFTER INSERT ON flags BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER flags_changed AFTER UPDATE ON flags BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER flags_removed AFTER DELETE ON flags BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (old.project_id, old.log_id); END;--> statement-breakpoint
CREATE TRIGGER check_failures_added AFTER INSERT ON check_failures BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER check_failures_changed AFTER UPDATE ON check_failures BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER check_failures_removed AFTER DELETE ON check_failures BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (old.project_id, old.log_id); END;--> statement-breakpoint
CREATE TRIGGER dismissals_added AFTER INSERT ON dismissals BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER dismissals_changed AFTER UPDATE ON dismissals BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER dismissals_removed AFTER DELETE ON dismissals BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (old.project_id, old.log_id); END;--> statement-breakpoint
CREATE TRIGGER promotions_added AFTER INSERT ON promotions BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER promotions_changed AFTER UPDATE ON promotions BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (new.project_id, new.log_id); END;--> statement-breakpoint
CREATE TRIGGER promotions_removed AFTER DELETE ON promotions BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (old.project_id, old.log_id); END;--> statement-breakpoint
-- What is stored already. Every log is indexed again, now with its facts.
INSERT INTO log_volume SELECT project_id, created_at - created_at % 900000, coalesce(app_version_id, 0), count(*), min(seq), max(seq) FROM logs WHERE run_id IS NULL GROUP BY 1, 2, 3;--> statement-breakpoint
INSERT INTO stale_reactions (project_id, log_id) SELECT project_id, log_id FROM feedback UNION SELECT project_id, log_id FROM flags UNION SELECT project_id, log_id FROM check_failures;--> statement-breakpoint
INSERT INTO unindexed_logs (project_id, log_id) SELECT project_id, id FROM logs WHERE run_id IS NULL ORDER BY seq;
