CREATE TABLE `dismissals` (
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`project_id`, `log_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `promotions` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL,
	`dataset_id` integer NOT NULL,
	`case_id` text NOT NULL,
	`attached` integer NOT NULL,
	`author` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`dataset_id`) REFERENCES `datasets`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `promotions_log` ON `promotions` (`project_id`,`log_id`,`dataset_id`);--> statement-breakpoint
CREATE INDEX `promotions_case` ON `promotions` (`dataset_id`,`case_id`);