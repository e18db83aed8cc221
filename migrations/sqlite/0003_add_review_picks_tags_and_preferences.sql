CREATE TABLE `preferences` (
	`project_id` integer NOT NULL,
	`answer_key` text NOT NULL,
	`other_key` text NOT NULL,
	`reviewer` text NOT NULL,
	`lean` integer NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`project_id`, `answer_key`, `other_key`, `reviewer`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
ALTER TABLE `reviews` ADD `picked` text;--> statement-breakpoint
ALTER TABLE `reviews` ADD `tags` text;