ALTER TABLE `app_versions` ADD `setting` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `gate` text;