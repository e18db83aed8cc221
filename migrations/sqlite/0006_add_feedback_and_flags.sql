CREATE TABLE `feedback` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`id` text NOT NULL,
	`log_id` text NOT NULL,
	`user_id` text,
	`verdict` text NOT NULL,
	`latest` integer NOT NULL,
	`power_user` integer NOT NULL,
	`created_at` integer NOT NULL,
	`comment` text,
	`correction` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `feedback_id` ON `feedback` (`project_id`,`id`);--> statement-breakpoint
CREATE INDEX `feedback_log` ON `feedback` (`project_id`,`log_id`);--> statement-breakpoint
CREATE INDEX `feedback_user` ON `feedback` (`project_id`,`user_id`);--> statement-breakpoint
CREATE INDEX `feedback_time` ON `feedback` (`project_id`,`created_at`);--> statement-breakpoint
CREATE TABLE `flags` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`id` text NOT NULL,
	`log_id` text NOT NULL,
	`created_at` integer NOT NULL,
	`reason` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `flags_id` ON `flags` (`project_id`,`id`);--> statement-breakpoint
CREATE INDEX `flags_log` ON `flags` (`project_id`,`log_id`);--> statement-breakpoint
CREATE TABLE `feedback_settings` (
	`project_id` integer PRIMARY KEY NOT NULL,
	`ask` text NOT NULL,
	`percentage` real NOT NULL,
	`signing_key` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `power_users` (
	`project_id` integer NOT NULL,
	`user_id` text NOT NULL,
	PRIMARY KEY(`project_id`, `user_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
