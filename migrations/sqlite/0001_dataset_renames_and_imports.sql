ALTER TABLE `datasets` ADD `former_names` text;--> statement-breakpoint
ALTER TABLE `cases` ADD `imported_from` text;