CREATE TABLE `log_fields` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`kind` text NOT NULL,
	`name` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `log_fields_name` ON `log_fields` (`project_id`,`kind`,`name`);--> statement-breakpoint
CREATE TABLE `unindexed_logs` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `log_views` (
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`view` text NOT NULL,
	PRIMARY KEY(`project_id`, `name`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
ALTER TABLE `logs` ADD `app_id` integer;--> statement-breakpoint
ALTER TABLE `logs` ADD `user_id` text;--> statement-breakpoint
ALTER TABLE `logs` ADD `conversation_id` text;--> statement-breakpoint
ALTER TABLE `logs` ADD `metadata` text;--> statement-breakpoint
CREATE INDEX `logs_production` ON `logs` (`project_id`,`created_at`,`seq`,`app_version_id`) WHERE run_id is null;--> statement-breakpoint
CREATE INDEX `logs_user` ON `logs` (`project_id`,`user_id`,`created_at`) WHERE user_id is not null;--> statement-breakpoint
CREATE INDEX `logs_conversation` ON `logs` (`project_id`,`conversation_id`,`created_at`) WHERE conversation_id is not null;--> statement-breakpoint
CREATE VIRTUAL TABLE `log_words` USING fts5(`words`, content='', contentless_delete=1, detail=none, tokenize='ascii');--> statement-breakpoint
CREATE TRIGGER `logs_clear_words` AFTER DELETE ON `logs` WHEN old.`run_id` IS NULL BEGIN DELETE FROM `log_words` WHERE rowid = old.`seq`; END;
