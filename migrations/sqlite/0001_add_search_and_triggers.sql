-- Drizzle can describe none of this. A migration that rebuilds one of these tables must restore its triggers.

-- The search index of production logs.
CREATE VIRTUAL TABLE log_words USING fts5(words, content='', contentless_delete=1, detail=none, tokenize='ascii');--> statement-breakpoint
CREATE VIRTUAL TABLE log_terms USING fts5vocab(log_words, instance);--> statement-breakpoint
CREATE TRIGGER logs_clear_words AFTER DELETE ON logs WHEN old.run_id IS NULL BEGIN DELETE FROM log_words WHERE rowid = old.seq; END;--> statement-breakpoint

-- log_volume follows the logs that are changed or deleted.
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

-- Any change to what people said of a log marks its row of reactions as stale.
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
CREATE TRIGGER promotions_removed AFTER DELETE ON promotions BEGIN INSERT INTO stale_reactions (project_id, log_id) VALUES (old.project_id, old.log_id); END;
