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
ALTER TABLE "feedback" ADD CONSTRAINT "feedback_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "flags" ADD CONSTRAINT "flags_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "feedback_settings" ADD CONSTRAINT "feedback_settings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "power_users" ADD CONSTRAINT "power_users_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "feedback_id" ON "feedback" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "feedback_log" ON "feedback" USING btree ("project_id","log_id");--> statement-breakpoint
CREATE INDEX "feedback_user" ON "feedback" USING btree ("project_id","user_id");--> statement-breakpoint
CREATE INDEX "feedback_time" ON "feedback" USING btree ("project_id","created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "flags_id" ON "flags" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "flags_log" ON "flags" USING btree ("project_id","log_id");