CREATE TABLE `data_settings` (
	`project_id` integer PRIMARY KEY NOT NULL,
	`retention_days` integer,
	`mask` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `pending_wipes` (
	`erasure_id` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
ALTER TABLE `knowledge_collections` ADD `unused_since` integer;