CREATE TABLE `label_moves` (
	`seq` integer PRIMARY KEY NOT NULL,
	`app_id` integer NOT NULL,
	`label` text NOT NULL,
	`app_version_id` integer,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`app_id`) REFERENCES `apps`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`app_version_id`) REFERENCES `app_versions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `label_moves_app` ON `label_moves` (`app_id`,`label`);--> statement-breakpoint
ALTER TABLE `results` ADD `judge_cost` real;--> statement-breakpoint
ALTER TABLE `results` ADD `judge_tokens` integer;