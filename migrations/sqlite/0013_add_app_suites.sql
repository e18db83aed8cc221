CREATE TABLE `app_suites` (
	`app_id` integer PRIMARY KEY NOT NULL,
	`definition` text NOT NULL,
	`app_version_id` integer,
	`dataset_id` integer,
	`suite` text,
	`members` text,
	`saved_at` integer NOT NULL,
	FOREIGN KEY (`app_id`) REFERENCES `apps`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`app_version_id`) REFERENCES `app_versions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`dataset_id`) REFERENCES `datasets`(`id`) ON UPDATE no action ON DELETE set null
);
