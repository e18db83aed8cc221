CREATE TABLE `waiting_spans` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`trace_id` text NOT NULL,
	`due_at` integer NOT NULL,
	`bytes` integer NOT NULL,
	`part` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `waiting_spans_trace` ON `waiting_spans` (`project_id`,`trace_id`,`bytes`);--> statement-breakpoint
CREATE INDEX `waiting_spans_due` ON `waiting_spans` (`due_at`);--> statement-breakpoint
ALTER TABLE `logs` ADD `settles_at` integer;