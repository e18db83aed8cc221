CREATE TABLE `run_chunks` (
	`run_id` text NOT NULL,
	`position` integer NOT NULL,
	`revisions` text NOT NULL,
	PRIMARY KEY(`run_id`, `position`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
