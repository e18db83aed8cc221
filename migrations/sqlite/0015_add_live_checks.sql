CREATE TABLE `check_failures` (
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL,
	`name` text NOT NULL,
	`created_at` integer NOT NULL,
	`reason` text,
	`for_case` text,
	PRIMARY KEY(`project_id`, `log_id`, `name`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `live_checks` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`version` integer NOT NULL,
	`filter` text NOT NULL,
	`sample` real NOT NULL,
	`look_back` integer NOT NULL,
	`paused` integer NOT NULL,
	`position` integer NOT NULL,
	`created_at` integer NOT NULL,
	`fault` text,
	`faults` integer NOT NULL,
	`retry_at` integer,
	`watch` text NOT NULL,
	`source` text NOT NULL,
	`for_case` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `live_checks_name` ON `live_checks` (`project_id`,`name`);--> statement-breakpoint
CREATE TABLE `live_results` (
	`check_id` text NOT NULL,
	`log_id` text NOT NULL,
	`log_seq` integer NOT NULL,
	`outcome` text NOT NULL,
	`taken_at` integer NOT NULL,
	`at` integer NOT NULL,
	`reason` text,
	PRIMARY KEY(`check_id`, `log_id`),
	FOREIGN KEY (`check_id`) REFERENCES `live_checks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `live_results_outcome` ON `live_results` (`check_id`,`outcome`,`at`,`log_seq`);--> statement-breakpoint
CREATE TABLE `live_settings` (
	`project_id` integer PRIMARY KEY NOT NULL,
	`settings` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `live_spending` (
	`project_id` integer NOT NULL,
	`day` text NOT NULL,
	`calls` integer NOT NULL,
	`cost` real NOT NULL,
	`unpriced` integer NOT NULL,
	PRIMARY KEY(`project_id`, `day`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `schedules` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`app` text NOT NULL,
	`dataset` text NOT NULL,
	`when` text NOT NULL,
	`created_at` integer NOT NULL,
	`next_at` integer NOT NULL,
	`run_id` text,
	`base_run_id` text,
	`fault` text,
	`last` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `alerts` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`type` text NOT NULL,
	`created_at` integer NOT NULL,
	`delivery` text,
	`tries` integer NOT NULL,
	`due_at` integer,
	`fault` text,
	`text` text NOT NULL,
	`data` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `alerts_time` ON `alerts` (`project_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `alerts_due` ON `alerts` (`due_at`);--> statement-breakpoint
CREATE INDEX `logs_arrival` ON `logs` (`project_id`,`seq`) WHERE run_id is null;