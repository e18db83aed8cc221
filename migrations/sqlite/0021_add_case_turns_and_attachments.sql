ALTER TABLE `case_revisions` ADD `turns` integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE `case_revisions` ADD `has_attachments` integer DEFAULT false NOT NULL;--> statement-breakpoint
UPDATE `case_revisions` SET `has_attachments` = true WHERE instr(`content`, '"attachments":') > 0;
