CREATE TABLE "projects" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"last_run_number" bigint NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "projects_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "audit_events" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint,
	"project" text,
	"actor" text NOT NULL,
	"action" text NOT NULL,
	"target" text NOT NULL,
	"detail" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "data_settings" (
	"project_id" bigint PRIMARY KEY NOT NULL,
	"retention_days" bigint,
	"mask" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "server_address" (
	"id" bigint PRIMARY KEY NOT NULL,
	"url" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "cached_replies" (
	"project_id" bigint NOT NULL,
	"key" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"reply" text NOT NULL,
	CONSTRAINT "cached_replies_project_id_key_pk" PRIMARY KEY("project_id","key")
);
--> statement-breakpoint
CREATE TABLE "datasets" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"name" text NOT NULL,
	"version" bigint NOT NULL,
	"names" text NOT NULL,
	"columns" text NOT NULL,
	"source_suite" text,
	"source_file" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"archived_at" timestamp (3) with time zone,
	"former_names" text
);
--> statement-breakpoint
CREATE TABLE "dataset_versions" (
	"dataset_id" bigint NOT NULL,
	"number" bigint NOT NULL,
	"author" text,
	"note" text,
	"added" bigint NOT NULL,
	"changed" bigint NOT NULL,
	"removed" bigint NOT NULL,
	"cases" bigint NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "dataset_versions_dataset_id_number_pk" PRIMARY KEY("dataset_id","number")
);
--> statement-breakpoint
CREATE TABLE "cases" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"dataset_id" bigint NOT NULL,
	"id" text NOT NULL,
	"position" bigint NOT NULL,
	"origin" text NOT NULL,
	"hash" text,
	"synced_hash" text,
	"imported_from" text
);
--> statement-breakpoint
CREATE TABLE "case_revisions" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"dataset_id" bigint NOT NULL,
	"case_id" text NOT NULL,
	"from_version" bigint NOT NULL,
	"to_version" bigint,
	"hash" text NOT NULL,
	"tags" text NOT NULL,
	"input_preview" text NOT NULL,
	"expected_preview" text,
	"turns" bigint DEFAULT 1 NOT NULL,
	"has_attachments" boolean DEFAULT false NOT NULL,
	"content" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "attachments" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"hash" text NOT NULL,
	"type" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"bytes" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "knowledge_documents" (
	"project_id" bigint NOT NULL,
	"hash" text NOT NULL,
	"document" text NOT NULL,
	CONSTRAINT "knowledge_documents_project_id_hash_pk" PRIMARY KEY("project_id","hash")
);
--> statement-breakpoint
CREATE TABLE "knowledge_collections" (
	"project_id" bigint NOT NULL,
	"hash" text NOT NULL,
	"listing" text NOT NULL,
	"unused_since" timestamp (3) with time zone,
	CONSTRAINT "knowledge_collections_project_id_hash_pk" PRIMARY KEY("project_id","hash")
);
--> statement-breakpoint
CREATE TABLE "knowledge_crawls" (
	"project_id" bigint NOT NULL,
	"key" text NOT NULL,
	"hash" text,
	"crawled_at" timestamp (3) with time zone,
	"requested_at" timestamp (3) with time zone,
	"failed_at" timestamp (3) with time zone,
	"error" text,
	CONSTRAINT "knowledge_crawls_project_id_key_pk" PRIMARY KEY("project_id","key")
);
--> statement-breakpoint
CREATE TABLE "knowledge_vectors" (
	"project_id" bigint NOT NULL,
	"key" text NOT NULL,
	"vector" "bytea" NOT NULL,
	CONSTRAINT "knowledge_vectors_project_id_key_pk" PRIMARY KEY("project_id","key")
);
--> statement-breakpoint
CREATE TABLE "knowledge_deliveries" (
	"project_id" bigint NOT NULL,
	"key" text NOT NULL,
	CONSTRAINT "knowledge_deliveries_project_id_key_pk" PRIMARY KEY("project_id","key")
);
--> statement-breakpoint
CREATE TABLE "apps" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "app_versions" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"app_id" bigint NOT NULL,
	"number" bigint NOT NULL,
	"hash" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"definition" text NOT NULL,
	"setting" text,
	"sent_setting" text
);
--> statement-breakpoint
CREATE TABLE "label_moves" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"app_id" bigint NOT NULL,
	"label" text NOT NULL,
	"app_version_id" bigint,
	"created_at" timestamp (3) with time zone NOT NULL,
	"rollback" boolean
);
--> statement-breakpoint
CREATE TABLE "logs" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"id" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"settles_at" timestamp (3) with time zone,
	"run_id" text,
	"run_number" bigint,
	"app_version_id" bigint,
	"app_id" bigint,
	"user_id" text,
	"conversation_id" text,
	"answer_key" text,
	"kept" boolean NOT NULL,
	"cached" boolean NOT NULL,
	"input_tokens" bigint,
	"output_tokens" bigint,
	"cost" double precision,
	"latency_ms" double precision,
	"error" text,
	"input_preview" text NOT NULL,
	"output_preview" text NOT NULL,
	"truncated" boolean NOT NULL,
	"metadata" text,
	"output" text,
	"input" text,
	"variables" text NOT NULL,
	"steps" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "scores" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL,
	"name" text NOT NULL,
	"source" text NOT NULL,
	"value" double precision,
	"passed" boolean,
	"error" boolean NOT NULL,
	"of_case" boolean NOT NULL,
	"informational" boolean NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"reason" text,
	"detail" text
);
--> statement-breakpoint
CREATE TABLE "log_fields" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "log_volume" (
	"project_id" bigint NOT NULL,
	"starts_at" timestamp (3) with time zone NOT NULL,
	"app_version_id" bigint NOT NULL,
	"logs" bigint NOT NULL,
	"first_seq" bigint NOT NULL,
	"last_seq" bigint NOT NULL,
	CONSTRAINT "log_volume_project_id_starts_at_app_version_id_pk" PRIMARY KEY("project_id","starts_at","app_version_id")
);
--> statement-breakpoint
CREATE TABLE "unindexed_logs" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "log_views" (
	"project_id" bigint NOT NULL,
	"name" text NOT NULL,
	"view" text NOT NULL,
	CONSTRAINT "log_views_project_id_name_pk" PRIMARY KEY("project_id","name")
);
--> statement-breakpoint
CREATE TABLE "waiting_spans" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"trace_id" text NOT NULL,
	"due_at" timestamp (3) with time zone NOT NULL,
	"bytes" bigint NOT NULL,
	"part" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "check_versions" (
	"project_id" bigint NOT NULL,
	"name" text NOT NULL,
	"number" bigint NOT NULL,
	"hash" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"definition" text NOT NULL,
	CONSTRAINT "check_versions_project_id_name_number_pk" PRIMARY KEY("project_id","name","number")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"number" bigint NOT NULL,
	"name" text,
	"batch_id" text NOT NULL,
	"app_version_id" bigint NOT NULL,
	"dataset_id" bigint NOT NULL,
	"dataset_version" bigint NOT NULL,
	"tags" text,
	"repeats" bigint NOT NULL,
	"total" bigint NOT NULL,
	"status" text NOT NULL,
	"stop_reason" text,
	"runner" text NOT NULL,
	"heartbeat_at" timestamp (3) with time zone NOT NULL,
	"replayed" boolean NOT NULL,
	"suite_file" text,
	"commit" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"finished_at" timestamp (3) with time zone,
	"rescored_from" text,
	"models" text,
	"gate" text,
	"knowledge" text,
	"checks" text NOT NULL,
	"settings" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "results" (
	"run_id" text NOT NULL,
	"case_id" text NOT NULL,
	"repeat" bigint NOT NULL,
	"position" bigint NOT NULL,
	"revision" bigint NOT NULL,
	"log_id" text NOT NULL,
	"status" text NOT NULL,
	"answer_key" text,
	"output_hash" text,
	"cached" boolean NOT NULL,
	"input_tokens" bigint,
	"output_tokens" bigint,
	"cost" double precision,
	"judge_cost" double precision,
	"judge_tokens" bigint,
	"latency_ms" double precision,
	"reason" text,
	CONSTRAINT "results_run_id_case_id_repeat_pk" PRIMARY KEY("run_id","case_id","repeat")
);
--> statement-breakpoint
CREATE TABLE "run_chunks" (
	"run_id" text NOT NULL,
	"position" bigint NOT NULL,
	"revisions" text NOT NULL,
	CONSTRAINT "run_chunks_run_id_position_pk" PRIMARY KEY("run_id","position")
);
--> statement-breakpoint
CREATE TABLE "reviews" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"id" text NOT NULL,
	"log_id" text NOT NULL,
	"answer_key" text,
	"run_number" bigint,
	"reviewer" text NOT NULL,
	"verdict" text,
	"retracts" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"comment" text,
	"correction" text,
	"picked" text,
	"tags" text
);
--> statement-breakpoint
CREATE TABLE "verdicts" (
	"project_id" bigint NOT NULL,
	"about" text NOT NULL,
	"subject" text NOT NULL,
	"verdict" text NOT NULL,
	CONSTRAINT "verdicts_project_id_about_subject_pk" PRIMARY KEY("project_id","about","subject")
);
--> statement-breakpoint
CREATE TABLE "preferences" (
	"project_id" bigint NOT NULL,
	"answer_key" text NOT NULL,
	"other_key" text NOT NULL,
	"reviewer" text NOT NULL,
	"lean" bigint NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "preferences_project_id_answer_key_other_key_reviewer_pk" PRIMARY KEY("project_id","answer_key","other_key","reviewer")
);
--> statement-breakpoint
CREATE TABLE "feedback" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"id" text NOT NULL,
	"log_id" text NOT NULL,
	"user_id" text,
	"verdict" text NOT NULL,
	"latest" boolean NOT NULL,
	"power_user" boolean NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"comment" text,
	"correction" text
);
--> statement-breakpoint
CREATE TABLE "flags" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"id" text NOT NULL,
	"log_id" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"reason" text
);
--> statement-breakpoint
CREATE TABLE "feedback_settings" (
	"project_id" bigint PRIMARY KEY NOT NULL,
	"ask" text NOT NULL,
	"percentage" double precision NOT NULL,
	"signing_key" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "power_users" (
	"project_id" bigint NOT NULL,
	"user_id" text NOT NULL,
	CONSTRAINT "power_users_project_id_user_id_pk" PRIMARY KEY("project_id","user_id")
);
--> statement-breakpoint
CREATE TABLE "check_failures" (
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"reason" text,
	"for_case" text,
	CONSTRAINT "check_failures_project_id_log_id_name_pk" PRIMARY KEY("project_id","log_id","name")
);
--> statement-breakpoint
CREATE TABLE "dismissals" (
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "dismissals_project_id_log_id_pk" PRIMARY KEY("project_id","log_id")
);
--> statement-breakpoint
CREATE TABLE "promotions" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL,
	"dataset_id" bigint NOT NULL,
	"case_id" text NOT NULL,
	"attached" boolean NOT NULL,
	"author" text,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "reactions" (
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL,
	"log_seq" bigint,
	"logged_at" timestamp (3) with time zone,
	"app_version_id" bigint,
	"up" bigint NOT NULL,
	"down" bigint NOT NULL,
	"state" text,
	"power" bigint NOT NULL,
	"reported_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "reactions_project_id_log_id_pk" PRIMARY KEY("project_id","log_id")
);
--> statement-breakpoint
CREATE TABLE "stale_reactions" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "app_suites" (
	"app_id" bigint PRIMARY KEY NOT NULL,
	"definition" text NOT NULL,
	"app_version_id" bigint,
	"dataset_id" bigint,
	"suite" text,
	"members" text,
	"saved_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "live_checks" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"name" text NOT NULL,
	"version" bigint NOT NULL,
	"filter" text NOT NULL,
	"sample" double precision NOT NULL,
	"look_back" bigint NOT NULL,
	"paused" boolean NOT NULL,
	"position" bigint NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"error" text,
	"errors" bigint NOT NULL,
	"retry_at" timestamp (3) with time zone,
	"watch" text NOT NULL,
	"source" text NOT NULL,
	"for_case" text
);
--> statement-breakpoint
CREATE TABLE "live_results" (
	"check_id" text NOT NULL,
	"log_id" text NOT NULL,
	"log_seq" bigint NOT NULL,
	"outcome" text NOT NULL,
	"taken_at" timestamp (3) with time zone NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"reason" text,
	CONSTRAINT "live_results_check_id_log_id_pk" PRIMARY KEY("check_id","log_id")
);
--> statement-breakpoint
CREATE TABLE "live_settings" (
	"project_id" bigint PRIMARY KEY NOT NULL,
	"settings" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "live_spending" (
	"project_id" bigint NOT NULL,
	"day" text NOT NULL,
	"calls" bigint NOT NULL,
	"cost" double precision NOT NULL,
	"unpriced" bigint NOT NULL,
	CONSTRAINT "live_spending_project_id_day_pk" PRIMARY KEY("project_id","day")
);
--> statement-breakpoint
CREATE TABLE "schedules" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"app" text NOT NULL,
	"dataset" text NOT NULL,
	"when" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"next_at" timestamp (3) with time zone NOT NULL,
	"run_id" text,
	"base_run_id" text,
	"error" text,
	"last" text
);
--> statement-breakpoint
CREATE TABLE "alerts" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"type" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"delivery" text,
	"tries" bigint NOT NULL,
	"due_at" timestamp (3) with time zone,
	"error" text,
	"text" text NOT NULL,
	"data" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "pending_wipes" (
	"erasure_id" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" text PRIMARY KEY NOT NULL,
	"email" text NOT NULL,
	"email_verified" boolean NOT NULL,
	"name" text NOT NULL,
	"admin" boolean NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"updated_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email"),
	CONSTRAINT "users_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "sign_in_settings" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"cookie_key" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" text PRIMARY KEY NOT NULL,
	"token" text NOT NULL,
	"user_id" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"updated_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "sessions_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "logins" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"provider_id" text NOT NULL,
	"account_id" text NOT NULL,
	"password" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"updated_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in_attempts" (
	"source" text PRIMARY KEY NOT NULL,
	"count" bigint NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "members" (
	"project_id" bigint NOT NULL,
	"user_id" text NOT NULL,
	"role" text NOT NULL,
	CONSTRAINT "members_user_id_project_id_pk" PRIMARY KEY("user_id","project_id")
);
--> statement-breakpoint
CREATE TABLE "invitations" (
	"id" text PRIMARY KEY NOT NULL,
	"hash" text NOT NULL,
	"email" text NOT NULL,
	"project_id" bigint,
	"role" text,
	"user_id" text,
	"expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "invitations_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" text PRIMARY KEY NOT NULL,
	"hash" text NOT NULL,
	"project_id" bigint NOT NULL,
	"name" text NOT NULL,
	"scope" text NOT NULL,
	"created_by" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"revoked_at" timestamp (3) with time zone,
	CONSTRAINT "api_keys_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
ALTER TABLE "audit_events" ADD CONSTRAINT "audit_events_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "data_settings" ADD CONSTRAINT "data_settings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cached_replies" ADD CONSTRAINT "cached_replies_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "datasets" ADD CONSTRAINT "datasets_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dataset_versions" ADD CONSTRAINT "dataset_versions_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cases" ADD CONSTRAINT "cases_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "case_revisions" ADD CONSTRAINT "case_revisions_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_documents" ADD CONSTRAINT "knowledge_documents_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_collections" ADD CONSTRAINT "knowledge_collections_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_crawls" ADD CONSTRAINT "knowledge_crawls_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_vectors" ADD CONSTRAINT "knowledge_vectors_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_deliveries" ADD CONSTRAINT "knowledge_deliveries_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "apps" ADD CONSTRAINT "apps_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "app_versions" ADD CONSTRAINT "app_versions_app_id_apps_id_fk" FOREIGN KEY ("app_id") REFERENCES "public"."apps"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "label_moves" ADD CONSTRAINT "label_moves_app_id_apps_id_fk" FOREIGN KEY ("app_id") REFERENCES "public"."apps"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "label_moves" ADD CONSTRAINT "label_moves_app_version_id_app_versions_id_fk" FOREIGN KEY ("app_version_id") REFERENCES "public"."app_versions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "logs" ADD CONSTRAINT "logs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "scores" ADD CONSTRAINT "scores_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_fields" ADD CONSTRAINT "log_fields_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_volume" ADD CONSTRAINT "log_volume_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "unindexed_logs" ADD CONSTRAINT "unindexed_logs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_views" ADD CONSTRAINT "log_views_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "waiting_spans" ADD CONSTRAINT "waiting_spans_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "check_versions" ADD CONSTRAINT "check_versions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_app_version_id_app_versions_id_fk" FOREIGN KEY ("app_version_id") REFERENCES "public"."app_versions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "results" ADD CONSTRAINT "results_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_chunks" ADD CONSTRAINT "run_chunks_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "verdicts" ADD CONSTRAINT "verdicts_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "preferences" ADD CONSTRAINT "preferences_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "feedback" ADD CONSTRAINT "feedback_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "flags" ADD CONSTRAINT "flags_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "feedback_settings" ADD CONSTRAINT "feedback_settings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "power_users" ADD CONSTRAINT "power_users_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "check_failures" ADD CONSTRAINT "check_failures_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dismissals" ADD CONSTRAINT "dismissals_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reactions" ADD CONSTRAINT "reactions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "app_suites" ADD CONSTRAINT "app_suites_app_id_apps_id_fk" FOREIGN KEY ("app_id") REFERENCES "public"."apps"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "app_suites" ADD CONSTRAINT "app_suites_app_version_id_app_versions_id_fk" FOREIGN KEY ("app_version_id") REFERENCES "public"."app_versions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "app_suites" ADD CONSTRAINT "app_suites_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_checks" ADD CONSTRAINT "live_checks_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_results" ADD CONSTRAINT "live_results_check_id_live_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."live_checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_settings" ADD CONSTRAINT "live_settings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_spending" ADD CONSTRAINT "live_spending_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "logins" ADD CONSTRAINT "logins_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_events_by_project" ON "audit_events" USING btree ("project_id","id");--> statement-breakpoint
CREATE UNIQUE INDEX "datasets_name" ON "datasets" USING btree ("project_id","name");--> statement-breakpoint
CREATE UNIQUE INDEX "cases_id" ON "cases" USING btree ("dataset_id","id");--> statement-breakpoint
CREATE INDEX "cases_order" ON "cases" USING btree ("dataset_id","position","seq");--> statement-breakpoint
CREATE UNIQUE INDEX "case_revisions_case" ON "case_revisions" USING btree ("dataset_id","case_id","from_version");--> statement-breakpoint
CREATE UNIQUE INDEX "attachments_hash" ON "attachments" USING btree ("project_id","hash");--> statement-breakpoint
CREATE UNIQUE INDEX "apps_name" ON "apps" USING btree ("project_id","name");--> statement-breakpoint
CREATE UNIQUE INDEX "app_versions_number" ON "app_versions" USING btree ("app_id","number");--> statement-breakpoint
CREATE UNIQUE INDEX "app_versions_hash" ON "app_versions" USING btree ("app_id","hash");--> statement-breakpoint
CREATE INDEX "label_moves_app" ON "label_moves" USING btree ("app_id","label");--> statement-breakpoint
CREATE UNIQUE INDEX "logs_id" ON "logs" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "logs_production" ON "logs" USING btree ("project_id","created_at","seq","app_version_id") WHERE run_id is null;--> statement-breakpoint
CREATE INDEX "logs_arrival" ON "logs" USING btree ("project_id","seq") WHERE run_id is null;--> statement-breakpoint
CREATE INDEX "scores_log" ON "scores" USING btree ("project_id","log_id");--> statement-breakpoint
CREATE UNIQUE INDEX "log_fields_name" ON "log_fields" USING btree ("project_id","kind","name");--> statement-breakpoint
CREATE INDEX "waiting_spans_trace" ON "waiting_spans" USING btree ("project_id","trace_id","bytes");--> statement-breakpoint
CREATE INDEX "waiting_spans_due" ON "waiting_spans" USING btree ("due_at");--> statement-breakpoint
CREATE UNIQUE INDEX "runs_number" ON "runs" USING btree ("project_id","number");--> statement-breakpoint
CREATE INDEX "results_order" ON "results" USING btree ("run_id","position");--> statement-breakpoint
CREATE UNIQUE INDEX "reviews_id" ON "reviews" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "reviews_log" ON "reviews" USING btree ("project_id","log_id");--> statement-breakpoint
CREATE INDEX "reviews_answer" ON "reviews" USING btree ("project_id","answer_key");--> statement-breakpoint
CREATE UNIQUE INDEX "feedback_id" ON "feedback" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "feedback_log" ON "feedback" USING btree ("project_id","log_id");--> statement-breakpoint
CREATE INDEX "feedback_user" ON "feedback" USING btree ("project_id","user_id");--> statement-breakpoint
CREATE INDEX "feedback_time" ON "feedback" USING btree ("project_id","created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "flags_id" ON "flags" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "flags_log" ON "flags" USING btree ("project_id","log_id");--> statement-breakpoint
CREATE UNIQUE INDEX "promotions_log" ON "promotions" USING btree ("project_id","log_id","dataset_id");--> statement-breakpoint
CREATE INDEX "promotions_case" ON "promotions" USING btree ("dataset_id","case_id");--> statement-breakpoint
CREATE INDEX "reactions_inbox" ON "reactions" USING btree ("project_id","state","power","reported_at","log_seq") WHERE state is not null;--> statement-breakpoint
CREATE INDEX "reactions_verdicts" ON "reactions" USING btree ("project_id","logged_at","app_version_id","up","down") WHERE up + down > 0;--> statement-breakpoint
CREATE INDEX "reactions_early" ON "reactions" USING btree ("project_id","log_seq") WHERE log_seq is null;--> statement-breakpoint
CREATE UNIQUE INDEX "live_checks_name" ON "live_checks" USING btree ("project_id","name");--> statement-breakpoint
CREATE INDEX "live_results_outcome" ON "live_results" USING btree ("check_id","outcome","at","log_seq");--> statement-breakpoint
CREATE INDEX "alerts_time" ON "alerts" USING btree ("project_id","created_at");--> statement-breakpoint
CREATE INDEX "alerts_due" ON "alerts" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "sessions_by_user" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE UNIQUE INDEX "logins_by_provider" ON "logins" USING btree ("provider_id","account_id");--> statement-breakpoint
CREATE INDEX "logins_by_user" ON "logins" USING btree ("user_id");