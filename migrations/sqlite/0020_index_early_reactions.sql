DROP INDEX `reactions_early`;--> statement-breakpoint
CREATE INDEX `reactions_early` ON `reactions` (`project_id`,`log_seq`) WHERE log_seq is null;