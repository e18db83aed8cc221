CREATE TABLE `server_address` (
	`id` integer PRIMARY KEY NOT NULL,
	`url` text NOT NULL
);
--> statement-breakpoint
ALTER TABLE `app_versions` ADD `sent_setting` text;