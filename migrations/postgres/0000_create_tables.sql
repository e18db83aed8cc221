CREATE TABLE "projects" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"last_run_number" bigint NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "projects_name_unique" UNIQUE("name")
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
	"archived_at" timestamp (3) with time zone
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
	"synced_hash" text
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
	"content" text NOT NULL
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
	"definition" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "logs" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"id" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"run_id" text,
	"run_number" bigint,
	"app_version_id" bigint,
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
	"latency_ms" double precision,
	"reason" text,
	CONSTRAINT "results_run_id_case_id_repeat_pk" PRIMARY KEY("run_id","case_id","repeat")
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
	"correction" text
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
ALTER TABLE "cached_replies" ADD CONSTRAINT "cached_replies_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "datasets" ADD CONSTRAINT "datasets_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dataset_versions" ADD CONSTRAINT "dataset_versions_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cases" ADD CONSTRAINT "cases_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "case_revisions" ADD CONSTRAINT "case_revisions_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "apps" ADD CONSTRAINT "apps_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "app_versions" ADD CONSTRAINT "app_versions_app_id_apps_id_fk" FOREIGN KEY ("app_id") REFERENCES "public"."apps"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "logs" ADD CONSTRAINT "logs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "scores" ADD CONSTRAINT "scores_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "check_versions" ADD CONSTRAINT "check_versions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_app_version_id_app_versions_id_fk" FOREIGN KEY ("app_version_id") REFERENCES "public"."app_versions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "results" ADD CONSTRAINT "results_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "verdicts" ADD CONSTRAINT "verdicts_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "datasets_name" ON "datasets" USING btree ("project_id","name");--> statement-breakpoint
CREATE UNIQUE INDEX "cases_id" ON "cases" USING btree ("dataset_id","id");--> statement-breakpoint
CREATE INDEX "cases_order" ON "cases" USING btree ("dataset_id","position","seq");--> statement-breakpoint
CREATE UNIQUE INDEX "case_revisions_case" ON "case_revisions" USING btree ("dataset_id","case_id","from_version");--> statement-breakpoint
CREATE UNIQUE INDEX "apps_name" ON "apps" USING btree ("project_id","name");--> statement-breakpoint
CREATE UNIQUE INDEX "app_versions_number" ON "app_versions" USING btree ("app_id","number");--> statement-breakpoint
CREATE UNIQUE INDEX "app_versions_hash" ON "app_versions" USING btree ("app_id","hash");--> statement-breakpoint
CREATE UNIQUE INDEX "logs_id" ON "logs" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "scores_log" ON "scores" USING btree ("project_id","log_id");--> statement-breakpoint
CREATE UNIQUE INDEX "runs_number" ON "runs" USING btree ("project_id","number");--> statement-breakpoint
CREATE INDEX "results_order" ON "results" USING btree ("run_id","position");--> statement-breakpoint
CREATE UNIQUE INDEX "reviews_id" ON "reviews" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "reviews_log" ON "reviews" USING btree ("project_id","log_id");--> statement-breakpoint
CREATE INDEX "reviews_answer" ON "reviews" USING btree ("project_id","answer_key");