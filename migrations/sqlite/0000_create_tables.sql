CREATE TABLE `projects` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`last_run_number` integer NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `projects_name_unique` ON `projects` (`name`);--> statement-breakpoint
CREATE TABLE `cached_replies` (
	`project_id` integer NOT NULL,
	`key` text NOT NULL,
	`created_at` integer NOT NULL,
	`reply` text NOT NULL,
	PRIMARY KEY(`project_id`, `key`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `datasets` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`version` integer NOT NULL,
	`names` text NOT NULL,
	`columns` text NOT NULL,
	`source_suite` text,
	`source_file` text,
	`created_at` integer NOT NULL,
	`archived_at` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `datasets_name` ON `datasets` (`project_id`,`name`);--> statement-breakpoint
CREATE TABLE `dataset_versions` (
	`dataset_id` integer NOT NULL,
	`number` integer NOT NULL,
	`author` text,
	`note` text,
	`added` integer NOT NULL,
	`changed` integer NOT NULL,
	`removed` integer NOT NULL,
	`cases` integer NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`dataset_id`, `number`),
	FOREIGN KEY (`dataset_id`) REFERENCES `datasets`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `cases` (
	`seq` integer PRIMARY KEY NOT NULL,
	`dataset_id` integer NOT NULL,
	`id` text NOT NULL,
	`position` integer NOT NULL,
	`origin` text NOT NULL,
	`hash` text,
	`synced_hash` text,
	FOREIGN KEY (`dataset_id`) REFERENCES `datasets`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `cases_id` ON `cases` (`dataset_id`,`id`);--> statement-breakpoint
CREATE INDEX `cases_order` ON `cases` (`dataset_id`,`position`,`seq`);--> statement-breakpoint
CREATE TABLE `case_revisions` (
	`seq` integer PRIMARY KEY NOT NULL,
	`dataset_id` integer NOT NULL,
	`case_id` text NOT NULL,
	`from_version` integer NOT NULL,
	`to_version` integer,
	`hash` text NOT NULL,
	`tags` text NOT NULL,
	`input_preview` text NOT NULL,
	`expected_preview` text,
	`content` text NOT NULL,
	FOREIGN KEY (`dataset_id`) REFERENCES `datasets`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `case_revisions_case` ON `case_revisions` (`dataset_id`,`case_id`,`from_version`);--> statement-breakpoint
CREATE TABLE `apps` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `apps_name` ON `apps` (`project_id`,`name`);--> statement-breakpoint
CREATE TABLE `app_versions` (
	`id` integer PRIMARY KEY NOT NULL,
	`app_id` integer NOT NULL,
	`number` integer NOT NULL,
	`hash` text NOT NULL,
	`created_at` integer NOT NULL,
	`definition` text NOT NULL,
	FOREIGN KEY (`app_id`) REFERENCES `apps`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `app_versions_number` ON `app_versions` (`app_id`,`number`);--> statement-breakpoint
CREATE UNIQUE INDEX `app_versions_hash` ON `app_versions` (`app_id`,`hash`);--> statement-breakpoint
CREATE TABLE `logs` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`id` text NOT NULL,
	`created_at` integer NOT NULL,
	`run_id` text,
	`run_number` integer,
	`app_version_id` integer,
	`answer_key` text,
	`kept` integer NOT NULL,
	`cached` integer NOT NULL,
	`input_tokens` integer,
	`output_tokens` integer,
	`cost` real,
	`latency_ms` real,
	`error` text,
	`input_preview` text NOT NULL,
	`output_preview` text NOT NULL,
	`truncated` integer NOT NULL,
	`output` text,
	`input` text,
	`variables` text NOT NULL,
	`steps` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `logs_id` ON `logs` (`project_id`,`id`);--> statement-breakpoint
CREATE TABLE `scores` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL,
	`name` text NOT NULL,
	`source` text NOT NULL,
	`value` real,
	`passed` integer,
	`error` integer NOT NULL,
	`of_case` integer NOT NULL,
	`informational` integer NOT NULL,
	`created_at` integer NOT NULL,
	`reason` text,
	`detail` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `scores_log` ON `scores` (`project_id`,`log_id`);--> statement-breakpoint
CREATE TABLE `check_versions` (
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`number` integer NOT NULL,
	`hash` text NOT NULL,
	`created_at` integer NOT NULL,
	`definition` text NOT NULL,
	PRIMARY KEY(`project_id`, `name`, `number`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`number` integer NOT NULL,
	`name` text,
	`batch_id` text NOT NULL,
	`app_version_id` integer NOT NULL,
	`dataset_id` integer NOT NULL,
	`dataset_version` integer NOT NULL,
	`tags` text,
	`repeats` integer NOT NULL,
	`total` integer NOT NULL,
	`status` text NOT NULL,
	`stop_reason` text,
	`runner` text NOT NULL,
	`heartbeat_at` integer NOT NULL,
	`replayed` integer NOT NULL,
	`suite_file` text,
	`commit` text,
	`created_at` integer NOT NULL,
	`finished_at` integer,
	`checks` text NOT NULL,
	`settings` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`app_version_id`) REFERENCES `app_versions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`dataset_id`) REFERENCES `datasets`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_number` ON `runs` (`project_id`,`number`);--> statement-breakpoint
CREATE TABLE `results` (
	`run_id` text NOT NULL,
	`case_id` text NOT NULL,
	`repeat` integer NOT NULL,
	`position` integer NOT NULL,
	`revision` integer NOT NULL,
	`log_id` text NOT NULL,
	`status` text NOT NULL,
	`answer_key` text,
	`output_hash` text,
	`cached` integer NOT NULL,
	`input_tokens` integer,
	`output_tokens` integer,
	`cost` real,
	`latency_ms` real,
	`reason` text,
	PRIMARY KEY(`run_id`, `case_id`, `repeat`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `results_order` ON `results` (`run_id`,`position`);--> statement-breakpoint
CREATE TABLE `reviews` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`id` text NOT NULL,
	`log_id` text NOT NULL,
	`answer_key` text,
	`run_number` integer,
	`reviewer` text NOT NULL,
	`verdict` text,
	`retracts` text,
	`created_at` integer NOT NULL,
	`comment` text,
	`correction` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `reviews_id` ON `reviews` (`project_id`,`id`);--> statement-breakpoint
CREATE INDEX `reviews_log` ON `reviews` (`project_id`,`log_id`);--> statement-breakpoint
CREATE INDEX `reviews_answer` ON `reviews` (`project_id`,`answer_key`);--> statement-breakpoint
CREATE TABLE `verdicts` (
	`project_id` integer NOT NULL,
	`about` text NOT NULL,
	`subject` text NOT NULL,
	`verdict` text NOT NULL,
	PRIMARY KEY(`project_id`, `about`, `subject`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
