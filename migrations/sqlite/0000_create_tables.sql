CREATE TABLE `projects` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`last_run_number` integer NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `projects_name_unique` ON `projects` (`name`);--> statement-breakpoint
CREATE TABLE `audit_events` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer,
	`project` text,
	`actor` text NOT NULL,
	`action` text NOT NULL,
	`target` text NOT NULL,
	`detail` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `audit_events_by_project` ON `audit_events` (`project_id`,`id`);--> statement-breakpoint
CREATE TABLE `data_settings` (
	`project_id` integer PRIMARY KEY NOT NULL,
	`retention_days` integer,
	`mask` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `server_address` (
	`id` integer PRIMARY KEY NOT NULL,
	`url` text NOT NULL
);
--> statement-breakpoint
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
	`former_names` text,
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
	`imported_from` text,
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
	`turns` integer DEFAULT 1 NOT NULL,
	`has_attachments` integer DEFAULT false NOT NULL,
	`content` text NOT NULL,
	FOREIGN KEY (`dataset_id`) REFERENCES `datasets`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `case_revisions_case` ON `case_revisions` (`dataset_id`,`case_id`,`from_version`);--> statement-breakpoint
CREATE TABLE `attachments` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`hash` text NOT NULL,
	`type` text NOT NULL,
	`created_at` integer NOT NULL,
	`bytes` blob NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `attachments_hash` ON `attachments` (`project_id`,`hash`);--> statement-breakpoint
CREATE TABLE `knowledge_documents` (
	`project_id` integer NOT NULL,
	`hash` text NOT NULL,
	`document` text NOT NULL,
	PRIMARY KEY(`project_id`, `hash`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `knowledge_collections` (
	`project_id` integer NOT NULL,
	`hash` text NOT NULL,
	`listing` text NOT NULL,
	`unused_since` integer,
	PRIMARY KEY(`project_id`, `hash`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `knowledge_crawls` (
	`project_id` integer NOT NULL,
	`key` text NOT NULL,
	`hash` text,
	`crawled_at` integer,
	`requested_at` integer,
	`failed_at` integer,
	`error` text,
	PRIMARY KEY(`project_id`, `key`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `knowledge_vectors` (
	`project_id` integer NOT NULL,
	`key` text NOT NULL,
	`vector` blob NOT NULL,
	PRIMARY KEY(`project_id`, `key`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `knowledge_deliveries` (
	`project_id` integer NOT NULL,
	`key` text NOT NULL,
	PRIMARY KEY(`project_id`, `key`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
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
	`setting` text,
	`sent_setting` text,
	FOREIGN KEY (`app_id`) REFERENCES `apps`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `app_versions_number` ON `app_versions` (`app_id`,`number`);--> statement-breakpoint
CREATE UNIQUE INDEX `app_versions_hash` ON `app_versions` (`app_id`,`hash`);--> statement-breakpoint
CREATE TABLE `label_moves` (
	`seq` integer PRIMARY KEY NOT NULL,
	`app_id` integer NOT NULL,
	`label` text NOT NULL,
	`app_version_id` integer,
	`created_at` integer NOT NULL,
	`rollback` integer,
	FOREIGN KEY (`app_id`) REFERENCES `apps`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`app_version_id`) REFERENCES `app_versions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `label_moves_app` ON `label_moves` (`app_id`,`label`);--> statement-breakpoint
CREATE TABLE `logs` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`id` text NOT NULL,
	`created_at` integer NOT NULL,
	`settles_at` integer,
	`run_id` text,
	`run_number` integer,
	`app_version_id` integer,
	`app_id` integer,
	`user_id` text,
	`conversation_id` text,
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
	`metadata` text,
	`output` text,
	`input` text,
	`variables` text NOT NULL,
	`steps` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `logs_id` ON `logs` (`project_id`,`id`);--> statement-breakpoint
CREATE INDEX `logs_production` ON `logs` (`project_id`,`created_at`,`seq`,`app_version_id`) WHERE run_id is null;--> statement-breakpoint
CREATE INDEX `logs_arrival` ON `logs` (`project_id`,`seq`) WHERE run_id is null;--> statement-breakpoint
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
CREATE TABLE `log_fields` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`kind` text NOT NULL,
	`name` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `log_fields_name` ON `log_fields` (`project_id`,`kind`,`name`);--> statement-breakpoint
CREATE TABLE `log_volume` (
	`project_id` integer NOT NULL,
	`starts_at` integer NOT NULL,
	`app_version_id` integer NOT NULL,
	`logs` integer NOT NULL,
	`first_seq` integer NOT NULL,
	`last_seq` integer NOT NULL,
	PRIMARY KEY(`project_id`, `starts_at`, `app_version_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `unindexed_logs` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `log_views` (
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`view` text NOT NULL,
	PRIMARY KEY(`project_id`, `name`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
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
	`rescored_from` text,
	`models` text,
	`gate` text,
	`knowledge` text,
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
	`judge_cost` real,
	`judge_tokens` integer,
	`latency_ms` real,
	`reason` text,
	PRIMARY KEY(`run_id`, `case_id`, `repeat`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `results_order` ON `results` (`run_id`,`position`);--> statement-breakpoint
CREATE TABLE `run_chunks` (
	`run_id` text NOT NULL,
	`position` integer NOT NULL,
	`revisions` text NOT NULL,
	PRIMARY KEY(`run_id`, `position`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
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
	`picked` text,
	`tags` text,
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
--> statement-breakpoint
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
CREATE TABLE `feedback` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`id` text NOT NULL,
	`log_id` text NOT NULL,
	`user_id` text,
	`verdict` text NOT NULL,
	`latest` integer NOT NULL,
	`power_user` integer NOT NULL,
	`created_at` integer NOT NULL,
	`comment` text,
	`correction` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `feedback_id` ON `feedback` (`project_id`,`id`);--> statement-breakpoint
CREATE INDEX `feedback_log` ON `feedback` (`project_id`,`log_id`);--> statement-breakpoint
CREATE INDEX `feedback_user` ON `feedback` (`project_id`,`user_id`);--> statement-breakpoint
CREATE INDEX `feedback_time` ON `feedback` (`project_id`,`created_at`);--> statement-breakpoint
CREATE TABLE `flags` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`id` text NOT NULL,
	`log_id` text NOT NULL,
	`created_at` integer NOT NULL,
	`reason` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `flags_id` ON `flags` (`project_id`,`id`);--> statement-breakpoint
CREATE INDEX `flags_log` ON `flags` (`project_id`,`log_id`);--> statement-breakpoint
CREATE TABLE `feedback_settings` (
	`project_id` integer PRIMARY KEY NOT NULL,
	`ask` text NOT NULL,
	`percentage` real NOT NULL,
	`signing_key` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `power_users` (
	`project_id` integer NOT NULL,
	`user_id` text NOT NULL,
	PRIMARY KEY(`project_id`, `user_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `check_failures` (
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL,
	`name` text NOT NULL,
	`created_at` integer NOT NULL,
	`reason` text,
	`for_case` text,
	PRIMARY KEY(`project_id`, `log_id`, `name`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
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
CREATE INDEX `promotions_case` ON `promotions` (`dataset_id`,`case_id`);--> statement-breakpoint
CREATE TABLE `reactions` (
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL,
	`log_seq` integer,
	`logged_at` integer,
	`app_version_id` integer,
	`up` integer NOT NULL,
	`down` integer NOT NULL,
	`state` text,
	`power` integer NOT NULL,
	`reported_at` integer NOT NULL,
	PRIMARY KEY(`project_id`, `log_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `reactions_inbox` ON `reactions` (`project_id`,`state`,`power`,`reported_at`,`log_seq`) WHERE state is not null;--> statement-breakpoint
CREATE INDEX `reactions_verdicts` ON `reactions` (`project_id`,`logged_at`,`app_version_id`,`up`,`down`) WHERE up + down > 0;--> statement-breakpoint
CREATE INDEX `reactions_early` ON `reactions` (`project_id`,`log_seq`) WHERE log_seq is null;--> statement-breakpoint
CREATE TABLE `stale_reactions` (
	`seq` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`log_id` text NOT NULL
);
--> statement-breakpoint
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
--> statement-breakpoint
CREATE TABLE `live_checks` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`version` integer NOT NULL,
	`filter` text NOT NULL,
	`sample` real NOT NULL,
	`look_back` integer NOT NULL,
	`paused` integer NOT NULL,
	`position` integer NOT NULL,
	`created_at` integer NOT NULL,
	`error` text,
	`errors` integer NOT NULL,
	`retry_at` integer,
	`watch` text NOT NULL,
	`source` text NOT NULL,
	`for_case` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `live_checks_name` ON `live_checks` (`project_id`,`name`);--> statement-breakpoint
CREATE TABLE `live_results` (
	`check_id` text NOT NULL,
	`log_id` text NOT NULL,
	`log_seq` integer NOT NULL,
	`outcome` text NOT NULL,
	`taken_at` integer NOT NULL,
	`at` integer NOT NULL,
	`reason` text,
	PRIMARY KEY(`check_id`, `log_id`),
	FOREIGN KEY (`check_id`) REFERENCES `live_checks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `live_results_outcome` ON `live_results` (`check_id`,`outcome`,`at`,`log_seq`);--> statement-breakpoint
CREATE TABLE `live_settings` (
	`project_id` integer PRIMARY KEY NOT NULL,
	`settings` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `live_spending` (
	`project_id` integer NOT NULL,
	`day` text NOT NULL,
	`calls` integer NOT NULL,
	`cost` real NOT NULL,
	`unpriced` integer NOT NULL,
	PRIMARY KEY(`project_id`, `day`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `schedules` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`app` text NOT NULL,
	`dataset` text NOT NULL,
	`when` text NOT NULL,
	`created_at` integer NOT NULL,
	`next_at` integer NOT NULL,
	`run_id` text,
	`base_run_id` text,
	`error` text,
	`last` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `alerts` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`type` text NOT NULL,
	`created_at` integer NOT NULL,
	`delivery` text,
	`tries` integer NOT NULL,
	`due_at` integer,
	`error` text,
	`text` text NOT NULL,
	`data` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `alerts_time` ON `alerts` (`project_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `alerts_due` ON `alerts` (`due_at`);--> statement-breakpoint
CREATE TABLE `pending_wipes` (
	`erasure_id` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `users` (
	`id` text PRIMARY KEY NOT NULL,
	`email` text NOT NULL,
	`email_verified` integer NOT NULL,
	`name` text NOT NULL,
	`admin` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `users_email_unique` ON `users` (`email`);--> statement-breakpoint
CREATE UNIQUE INDEX `users_name_unique` ON `users` (`name`);--> statement-breakpoint
CREATE TABLE `sign_in_settings` (
	`id` integer PRIMARY KEY NOT NULL,
	`cookie_key` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`token` text NOT NULL,
	`user_id` text NOT NULL,
	`expires_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_token_unique` ON `sessions` (`token`);--> statement-breakpoint
CREATE INDEX `sessions_by_user` ON `sessions` (`user_id`);--> statement-breakpoint
CREATE TABLE `logins` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`provider_id` text NOT NULL,
	`account_id` text NOT NULL,
	`password` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `logins_by_provider` ON `logins` (`provider_id`,`account_id`);--> statement-breakpoint
CREATE INDEX `logins_by_user` ON `logins` (`user_id`);--> statement-breakpoint
CREATE TABLE `sign_in_attempts` (
	`source` text PRIMARY KEY NOT NULL,
	`count` integer NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `members` (
	`project_id` integer NOT NULL,
	`user_id` text NOT NULL,
	`role` text NOT NULL,
	PRIMARY KEY(`user_id`, `project_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `invitations` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`email` text NOT NULL,
	`project_id` integer,
	`role` text,
	`user_id` text,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `invitations_hash_unique` ON `invitations` (`hash`);--> statement-breakpoint
CREATE TABLE `api_keys` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`scope` text NOT NULL,
	`created_by` text NOT NULL,
	`created_at` integer NOT NULL,
	`revoked_at` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_keys_hash_unique` ON `api_keys` (`hash`);