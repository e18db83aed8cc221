ALTER TABLE `runs` ADD `rescored_from` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `models` text;